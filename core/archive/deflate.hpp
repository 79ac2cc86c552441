#pragma once

#include <cstdint>

#include "core/base/bytes.hpp"

namespace dh::archive {

enum class Piece : bool { inner, last };

/// Appends `input`, which is not empty, as raw deflate blocks that end on a byte and refer to nothing before them.
/// Pieces can therefore be compressed side by side and then joined.
void append_deflated(Buffer& out, Bytes input, Piece piece);
/// An inner piece of rows that resemble their neighbours, as a grid's do. Told where to look, it comes near zlib's size
/// in a tenth of its time, where ISA-L's is three times as large.
[[nodiscard]] Buffer deflated_rows(Bytes input, std::size_t row_size);

[[nodiscard]] std::uint32_t crc32_of(Bytes bytes, std::uint32_t crc_so_far = 0);
/// The CRC of two pieces joined, from theirs.
[[nodiscard]] std::uint32_t joined_crc32(std::uint32_t first, std::uint32_t second, std::uint32_t second_size);
[[nodiscard]] std::uint32_t adler32_of(Bytes bytes);
/// The Adler-32 of two pieces joined, from theirs.
[[nodiscard]] std::uint32_t joined_adler32(std::uint32_t first, std::uint32_t second, std::uint64_t second_size);

}  // namespace dh::archive
