#pragma once

#include <cstdint>

#include "core/base/bytes.hpp"
#include "core/image/picture.hpp"

namespace dh::image {

/// Channels are named in the order of their bytes, or from the lowest bit of a packed word up.
enum class PixelFormat : std::uint8_t {
    rgba8,
    abgr8,
    gbar8,
    bgra8,
    bgrx8,
    rgb8,
    bgr8,
    rgb8_blue_keyed,
    bgr8_blue_keyed,  ///< Pure blue is transparent.
    rg8,
    gray8,
    gray_alpha8,
    alpha8,
    rgb565,
    bgr565,
    bgrx5551,
    bgra5551,
    bgra4444,
    rgba16,
    rgba16_float,
    gray32_float,
    rgb32_float,
    rgba32_float,  ///< Floats are linear light.
    bc1_opaque,
    bc1,
    bc2,
    bc3,
    bc4,
    bc5,
};

[[nodiscard]] bool has_alpha(PixelFormat format);
[[nodiscard]] std::uint64_t encoded_size(PixelFormat format, Size size);

/// Borrows `data`, and throws unless it holds the whole picture.
[[nodiscard]] Picture decode(PixelFormat format, Size size, Bytes data);

}  // namespace dh::image
