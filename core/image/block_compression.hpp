#pragma once

#include <cstdint>
#include <span>

#include "core/image/picture.hpp"

/// BC1 to BC5, also known as DXT1, DXT3, DXT5, ATI1N and ATI2N. Each decodes one row of blocks into `band`, which
/// may be narrower or lower than the blocks are.
namespace dh::image {

void decode_bc1_opaque(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band);
void decode_bc1(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band);
void decode_bc2(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band);
void decode_bc3(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band);
void decode_bc4(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band);
/// Its two channels are a unit normal's x and y; blue is rebuilt from them.
void decode_bc5(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band);

/// Whether `decode_bc1` would make any pixel transparent.
[[nodiscard]] bool has_bc1_holes(std::span<const std::uint8_t> blocks);

/// A colour with blue in its five lowest bits.
[[nodiscard]] constexpr Rgba from_bgr565(unsigned word) {
    const unsigned red = word >> 11 & 31;
    const unsigned green = word >> 5 & 63;
    const unsigned blue = word & 31;
    return {static_cast<std::uint8_t>(red << 3 | red >> 2), static_cast<std::uint8_t>(green << 2 | green >> 4),
            static_cast<std::uint8_t>(blue << 3 | blue >> 2), 255};
}

}  // namespace dh::image
