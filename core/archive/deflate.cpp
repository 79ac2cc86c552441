#include "core/archive/deflate.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <array>
#include <memory>

#include "core/base/error.hpp"

namespace dh::archive {

void append_deflated(Buffer& out, Bytes input, Piece piece) {
    // ISA-L 2.30 hashes the address of its own state when it starts with no history, which now and then changes
    // its output. So the first byte goes out in a stored block, and is the history of the rest.
    out.put(std::array<std::uint8_t, 6>{0, 1, 0, 0xfe, 0xff, input.front()});
    const auto rest = input.subspan(1);

    const auto stream = std::make_unique<isal_zstream>();
    Buffer workspace(ISAL_DEF_LVL2_MEDIUM);
    isal_deflate_init(stream.get());
    stream->level = 2;
    stream->level_buf = workspace.data();
    stream->level_buf_size = static_cast<std::uint32_t>(workspace.size());
    isal_deflate_set_dict(stream.get(), const_cast<std::uint8_t*>(input.data()), 1);

    const auto start = out.size();
    out.resize(start + rest.size() + rest.size() / 8 + 1024);
    stream->flush = piece == Piece::last ? NO_FLUSH : SYNC_FLUSH;
    stream->end_of_stream = piece == Piece::last ? 1 : 0;
    stream->next_in = const_cast<std::uint8_t*>(rest.data());
    stream->avail_in = static_cast<std::uint32_t>(rest.size());
    stream->next_out = out.data() + start;
    stream->avail_out = static_cast<std::uint32_t>(out.size() - start);
    if (isal_deflate(stream.get()) != COMP_OK || stream->avail_in != 0 || stream->avail_out == 0) {
        throw Error{Code::internal, "Compression failed."};
    }
    out.resize(out.size() - stream->avail_out);
}

std::uint32_t crc32_of(Bytes bytes, std::uint32_t crc_so_far) {
    return crc32_gzip_refl(crc_so_far, bytes.data(), bytes.size());
}

std::uint32_t joined_crc32(std::uint32_t first, std::uint32_t second, std::uint32_t second_size) {
    return static_cast<std::uint32_t>(crc32_combine(first, second, static_cast<z_off_t>(second_size)));
}

std::uint32_t adler32_of(Bytes bytes) {
    return isal_adler32(1, bytes.data(), bytes.size());
}

std::uint32_t joined_adler32(std::uint32_t first, std::uint32_t second, std::uint64_t second_size) {
    constexpr std::uint64_t modulus = 65521;
    const std::uint64_t carried = ((first & 0xffff) + modulus - 1) % modulus;
    const auto sum = (carried + (second & 0xffff)) % modulus;
    const auto sum_of_sums = ((first >> 16) + (second >> 16) + second_size % modulus * carried) % modulus;
    return static_cast<std::uint32_t>(sum_of_sums << 16 | sum);
}

}  // namespace dh::archive
