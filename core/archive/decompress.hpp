#pragma once

#include <array>
#include <cstdint>
#include <stop_token>

#include "core/archive/blob.hpp"

/// Every decoder stops at a size that its caller states and grows its output as the data arrives, so neither a bomb
/// nor a false size costs memory. Asking for less than the whole stream decodes only that much.
namespace dh::archive {

using LzmaProperties = std::array<std::uint8_t, 5>;

/// These return exactly `size` bytes, or throw.
[[nodiscard]] Buffer decode_lzma(const Blob& raw_stream, const LzmaProperties& properties, std::uint64_t size,
                                 const std::stop_token& stop);
[[nodiscard]] Buffer decode_deflate(const Blob& raw_stream, std::uint64_t size, const std::stop_token& stop);
[[nodiscard]] Buffer decode_zlib(const Blob& stream, std::uint64_t size, const std::stop_token& stop);
[[nodiscard]] Buffer decode_zstd(const Blob& stream, std::uint64_t size, const std::stop_token& stop);

/// Part of a `.lzma` file: `size` bytes, or all when there are fewer.
[[nodiscard]] Buffer decode_lzma_file(const Blob& file, std::uint64_t offset, std::uint64_t size,
                                      const std::stop_token& stop);

/// These record no size to trust, and throw `limit_exceeded` past `limit`. The first also takes zlib.
[[nodiscard]] Buffer decode_gzip(const Blob& file, std::uint64_t limit, const std::stop_token& stop);
[[nodiscard]] Buffer decode_bzip2(const Blob& file, std::uint64_t limit, const std::stop_token& stop);

}  // namespace dh::archive
