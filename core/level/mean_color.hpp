#pragma once

#include <optional>

#include "core/base/bytes.hpp"
#include "core/geometry/math.hpp"
#include "core/image/bitmap.hpp"

namespace dh::level {

/// In linear light.
[[nodiscard]] Vec3 mean_of(const image::Bitmap& picture);
/// The mean of the pixels of a picture with a palette of `scale` at its brightest. Index `clear` is not counted.
[[nodiscard]] std::optional<Vec3> mean_of_indexed(Bytes pixels, Bytes palette, int clear = -1, int scale = 255);

}  // namespace dh::level
