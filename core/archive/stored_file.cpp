#include "core/archive/stored_file.hpp"

#include "core/archive/decompress.hpp"
#include "core/archive/deflate.hpp"
#include "core/base/byte_reader.hpp"

namespace dh::archive {

namespace {
constexpr std::uint64_t max_unpacked_size = 2ULL << 30;
}

Blob StoredFile::open(const std::stop_token& stop) const {
    if (compression_ == Compression::none) return stored_;
    require_unpackable(name(), stored_.size(), size_, max_unpacked_size);
    return {head(size_, stop), name()};
}

Blob StoredFile::open_verified(const std::stop_token& stop) const {
    auto content = open(stop);
    if (!crc_) return content;
    std::uint32_t crc = 0;
    content.stream(stop, [&](Bytes piece) {
        crc = crc32_of(piece, crc);
        return true;
    });
    if (crc != crc_)
        throw Error{Code::file_damaged, "{} is damaged: its CRC is {:08x} and should be {:08x}.", name(), crc, *crc_};
    return content;
}

Buffer StoredFile::head(std::uint64_t size, const std::stop_token& stop) const {
    size = std::min(size, size_);
    if (compression_ == Compression::none || size == 0) return stored_.head(size);
    if (compression_ == Compression::deflate) return decode_deflate(stored_, size, stop);

    constexpr std::size_t header_size = 4 + sizeof(LzmaProperties);
    const auto header = stored_.read(0, header_size);
    const auto properties = ByteReader{header, name()}.skip(4).read<LzmaProperties>();
    return decode_lzma(stored_.slice(header_size, stored_.size() - header_size, name()), properties, size, stop);
}

}  // namespace dh::archive
