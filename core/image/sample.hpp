#pragma once

#include <glm/vec2.hpp>

#include "core/image/bitmap.hpp"
#include "core/image/resize.hpp"

namespace dh::image {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// Between the four nearest pixels. `uv` counts whole pictures from the top left.
[[nodiscard]] Rgba sample(const Bitmap& bitmap, glm::vec2 uv, Wrap wrap);

/// Averaged where it shrinks, and blended where it grows.
[[nodiscard]] Bitmap scaled(Bitmap bitmap, Size size, Texels texels);

}  // namespace dh::image
