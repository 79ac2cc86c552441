#include "core/archive/decompress.hpp"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lz4.h>
#include <lzma.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "core/base/byte_reader.hpp"

namespace dh::archive {

namespace {

/// Small enough that even bzip2 notices a cancel within a few hundredths of a second.
constexpr std::uint64_t output_step = 256 << 10;

enum class Status : std::uint8_t { going, ended, damaged };

struct Advance {
    std::size_t input_left = 0;
    std::size_t output_left = 0;
    Status status = Status::going;
};

/// Drives `decode(input, output) -> Advance` until its stream ends or it has made `limit` bytes, after
/// `skip` that are thrown away.
template <class Decode>
Buffer run(const Blob& source, std::uint64_t limit, const std::stop_token& stop, Decode decode,
           std::uint64_t skip = 0) {
    Buffer output;
    Status status = Status::going;
    source.stream(stop, [&](Bytes input) {
        while (status == Status::going && output.size() < limit) {
            throw_if_canceled(stop);
            const auto before = output.size();
            output.resize(before + std::min(output_step, skip > 0 ? skip : limit - before));
            const Advance advance = decode(input, MutableBytes{output}.subspan(before));
            output.resize(output.size() - advance.output_left);
            status = advance.status;
            if (output.size() == before && advance.input_left == input.size()) break;
            input = input.last(advance.input_left);
            if (skip > 0) {
                skip -= output.size();
                output.resize(0);
            }
        }
        return status == Status::going && output.size() < limit;
    });
    // What follows the wanted bytes is not our concern, though a decoder may have looked at it.
    if (status == Status::damaged && output.size() < limit) {
        throw Error{Code::file_damaged, "{} is damaged: its compressed data does not decode.", source.name()};
    }
    return output;
}

[[noreturn]] void throw_cut_short(const Blob& source) {
    throw Error{Code::file_truncated, "{} is cut short: its compressed data ends early.", source.name()};
}

template <class Decode>
Buffer run_exactly(const Blob& source, std::uint64_t size, const std::stop_token& stop, Decode decode) {
    require_unpackable(source.name(), source.size(), size);
    auto output = run(source, size, stop, std::move(decode));
    if (output.size() < size) throw_cut_short(source);
    return output;
}

Status status_of(bool going, bool ended) {
    return ended ? Status::ended : going ? Status::going : Status::damaged;
}

auto inflater(std::uint32_t wrapper) {
    const auto state = std::make_shared<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = wrapper;
    return [state](Bytes input, MutableBytes output) {
        state->next_in = const_cast<std::uint8_t*>(input.data());
        state->avail_in = static_cast<std::uint32_t>(input.size());
        state->next_out = output.data();
        state->avail_out = static_cast<std::uint32_t>(output.size());
        const bool going = isal_inflate(state.get()) == ISAL_DECOMP_OK;
        // After a fault it can count its input down past zero.
        return Advance{going ? state->avail_in : 0, state->avail_out,
                       status_of(going, state->block_state == ISAL_BLOCK_FINISH)};
    };
}

Buffer decode_lzma_up_to(const Blob& raw_stream, const LzmaProperties& properties, std::uint64_t skip,
                         std::uint64_t size, const std::stop_token& stop) {
    require_unpackable(raw_stream.name(), raw_stream.size(), skip + size);
    lzma_options_lzma options{};
    options.lc = properties[0] % 9U;
    options.lp = properties[0] / 9U % 5U;
    options.pb = properties[0] / 45U;
    std::memcpy(&options.dict_size, &properties[1], sizeof(options.dict_size));
    // The file may ask for 4 GB, but no match reaches further back than the output is long.
    options.dict_size = std::max(LZMA_DICT_SIZE_MIN,
                                 static_cast<std::uint32_t>(std::min<std::uint64_t>(options.dict_size, skip + size)));
    const std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};

    lzma_stream stream{};
    const std::unique_ptr<lzma_stream, void (*)(lzma_stream*)> cleanup{&stream, lzma_end};
    if (lzma_raw_decoder(&stream, filters.data()) != LZMA_OK) {
        throw Error{Code::file_damaged, "{} is damaged: its LZMA settings are not valid.", raw_stream.name()};
    }
    return run(
        raw_stream, size, stop,
        [&](Bytes input, MutableBytes output) {
            stream.next_in = input.data();
            stream.avail_in = input.size();
            stream.next_out = output.data();
            stream.avail_out = output.size();
            const auto result = lzma_code(&stream, LZMA_RUN);
            return Advance{stream.avail_in, stream.avail_out,
                           status_of(result == LZMA_OK || result == LZMA_BUF_ERROR, result == LZMA_STREAM_END)};
        },
        skip);
}

/// The whole stream, or its first `size` bytes.
Buffer decode_gzip_up_to(const Blob& file, std::uint64_t size, const std::stop_token& stop) {
    const bool is_zlib = chars_of(file.head(1)) == "x";
    bool has_ended = false;
    auto output =
        run(file, size, stop, [&, decode = inflater(is_zlib ? ISAL_ZLIB : ISAL_GZIP)](Bytes input, MutableBytes room) {
            const auto advance = decode(input, room);
            has_ended = advance.status == Status::ended;
            return advance;
        });
    if (!has_ended && output.size() < size) throw_cut_short(file);
    return output;
}

/// Parallel compressors write one stream after another.
class Bzip2Streams {
public:
    Bzip2Streams() = default;
    Bzip2Streams(const Bzip2Streams&) = delete;
    Bzip2Streams& operator=(const Bzip2Streams&) = delete;
    ~Bzip2Streams() { BZ2_bzDecompressEnd(&stream_); }

    [[nodiscard]] bool inside_stream() const { return inside_stream_; }

    Advance decode(Bytes input, MutableBytes output) {
        if (!inside_stream_) {
            if (input.empty()) return {0, output.size(), Status::going};
            if (input.front() != 'B') return {input.size(), output.size(), Status::ended};
            BZ2_bzDecompressEnd(&stream_);
            if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc{};
        }
        stream_.next_in = const_cast<char*>(chars_of(input).data());
        stream_.avail_in = static_cast<unsigned>(input.size());
        stream_.next_out = reinterpret_cast<char*>(output.data());
        stream_.avail_out = static_cast<unsigned>(output.size());
        const int result = BZ2_bzDecompress(&stream_);
        inside_stream_ = result != BZ_STREAM_END;
        return {stream_.avail_in, stream_.avail_out, status_of(result >= BZ_OK, false)};
    }

private:
    bz_stream stream_{};
    bool inside_stream_ = false;
};

}  // namespace

void require_unpackable(std::string_view name, std::uint64_t packed, std::uint64_t size, std::uint64_t limit) {
    if (size > limit)
        throw Error{Code::limit_exceeded, "{} unpacks to more than the limit of {} MB.", name, limit >> 20};
    if (size > believable_size(packed)) {
        throw Error{Code::limit_exceeded, "{} unpacks to more than {} MB, which is the limit for {} KB of packed data.",
                    name, believable_size(packed) >> 20, packed >> 10};
    }
}

Buffer decode_lzma(const Blob& raw_stream, const LzmaProperties& properties, std::uint64_t size,
                   const std::stop_token& stop) {
    auto output = decode_lzma_up_to(raw_stream, properties, 0, size, stop);
    if (output.size() < size) throw_cut_short(raw_stream);
    return output;
}

Buffer decode_lzma_file(const Blob& file, std::uint64_t offset, std::uint64_t size, const std::stop_token& stop) {
    constexpr std::size_t header_size = 13;
    const auto header = file.read(0, header_size);
    ByteReader reader{header, file.name()};
    const auto properties = reader.read<LzmaProperties>();
    // A file that does not state its size has all ones here.
    const auto total = reader.read<std::uint64_t>();
    size = std::min(size, total - std::min(offset, total));
    return decode_lzma_up_to(file.slice(header_size, file.size() - header_size, file.name()), properties, offset, size,
                             stop);
}

Buffer decode_deflate(const Blob& raw_stream, std::uint64_t size, const std::stop_token& stop) {
    return run_exactly(raw_stream, size, stop, inflater(ISAL_DEFLATE));
}

Buffer decode_zlib(const Blob& stream, std::uint64_t size, const std::stop_token& stop) {
    return run_exactly(stream, size, stop, inflater(ISAL_ZLIB));
}

Buffer decode_zstd(const Blob& stream, std::uint64_t size, const std::stop_token& stop) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    if (!context) throw std::bad_alloc{};
    return run_exactly(stream, size, stop, [&](Bytes input, MutableBytes output) {
        ZSTD_inBuffer in{input.data(), input.size(), 0};
        ZSTD_outBuffer out{output.data(), output.size(), 0};
        const auto result = ZSTD_decompressStream(context.get(), &out, &in);
        return Advance{in.size - in.pos, out.size - out.pos, status_of(ZSTD_isError(result) == 0, result == 0)};
    });
}

Buffer decode_lz4(Bytes block, std::uint64_t size, std::string_view name) {
    require_unpackable(name, block.size(), size, INT32_MAX);
    // LZ4 cannot pack tighter than this.
    Buffer plain{size > 256 * block.size() ? 0 : size};
    const int made =
        LZ4_decompress_safe(reinterpret_cast<const char*>(block.data()), reinterpret_cast<char*>(plain.data()),
                            static_cast<int>(block.size()), static_cast<int>(plain.size()));
    if (std::cmp_not_equal(made, size))
        throw Error{Code::file_damaged, "{} is damaged: its compressed data does not decode.", name};
    return plain;
}

Buffer decode_gzip(const Blob& file, std::uint64_t limit, const std::stop_token& stop) {
    auto output = decode_gzip_up_to(file, std::min(limit, believable_size(file.size())) + 1, stop);
    require_unpackable(file.name(), file.size(), output.size(), limit);
    return output;
}

Buffer decode_sparse_gzip(const Blob& file, std::uint64_t limit, const std::function<bool(Bytes)>& wants_more,
                          const std::stop_token& stop) {
    constexpr std::uint64_t first_look = 32 << 20;
    if (auto start = decode_gzip_up_to(file, first_look, stop); start.size() < first_look || !wants_more(start))
        return start;
    const auto stated = ByteReader{file.read(file.size() - 4, 4), file.name()}.read<std::uint32_t>();
    const auto allowed = std::max<std::uint64_t>(believable_size(file.size()), stated <= limit ? stated : 0);
    auto output = decode_gzip_up_to(file, std::min(limit, allowed) + 1, stop);
    if (output.size() > std::min(limit, allowed))
        require_unpackable(file.name(), file.size(), std::max<std::uint64_t>(output.size(), stated), limit);
    return output;
}

Buffer decode_bzip2(const Blob& file, std::uint64_t limit, const std::stop_token& stop) {
    Bzip2Streams streams;
    auto output = run(file, std::min(limit, believable_size(file.size())) + 1, stop,
                      [&](Bytes input, MutableBytes out) { return streams.decode(input, out); });
    require_unpackable(file.name(), file.size(), output.size(), limit);
    if (streams.inside_stream()) throw_cut_short(file);
    return output;
}

}  // namespace dh::archive
