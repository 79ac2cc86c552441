#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stop_token>

#include "core/archive/blob.hpp"

/// Every decoder stops at a size that its caller states and grows its output as the data arrives, so neither a bomb
/// nor a false size costs memory. Asking for less than the whole stream decodes only that much.
namespace dh::archive {

/// The most that so many packed bytes may unpack to. Real content that is large never packs this well.
[[nodiscard]] constexpr std::uint64_t believable_size(std::uint64_t packed) {
    return std::max<std::uint64_t>(256 << 20, 200 * packed);
}
/// Throws `limit_exceeded` for a size that is past `limit`, or not believable.
void require_unpackable(std::string_view name, std::uint64_t packed, std::uint64_t size,
                        std::uint64_t limit = UINT64_MAX);

using LzmaProperties = std::array<std::uint8_t, 5>;

/// These return exactly `size` bytes, or throw.
[[nodiscard]] Buffer decode_lzma(const Blob& raw_stream, const LzmaProperties& properties, std::uint64_t size,
                                 const std::stop_token& stop);
[[nodiscard]] Buffer decode_deflate(const Blob& raw_stream, std::uint64_t size, const std::stop_token& stop);
[[nodiscard]] Buffer decode_zlib(const Blob& stream, std::uint64_t size, const std::stop_token& stop);
[[nodiscard]] Buffer decode_zstd(const Blob& stream, std::uint64_t size, const std::stop_token& stop);
[[nodiscard]] Buffer decode_lz4(Bytes block, std::uint64_t size, std::string_view name);

/// Part of a `.lzma` file: `size` bytes, or all when there are fewer.
[[nodiscard]] Buffer decode_lzma_file(const Blob& file, std::uint64_t offset, std::uint64_t size,
                                      const std::stop_token& stop);

/// These record no size to trust, and throw `limit_exceeded` past `limit`. The first also takes zlib.
[[nodiscard]] Buffer decode_gzip(const Blob& file, std::uint64_t limit, const std::stop_token& stop);
[[nodiscard]] Buffer decode_bzip2(const Blob& file, std::uint64_t limit, const std::stop_token& stop);
/// For content that may really be nearly all air, so that the size that the file states is believed too. Of a large
/// file it gives only the start, unless `wants_more` after a look at that.
[[nodiscard]] Buffer decode_sparse_gzip(const Blob& file, std::uint64_t limit,
                                        const std::function<bool(Bytes)>& wants_more, const std::stop_token& stop);

}  // namespace dh::archive
