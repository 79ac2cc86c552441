#pragma once

#include <string_view>

#include "core/base/bytes.hpp"
#include "core/image/bitmap.hpp"

namespace dh::image {

/// A PNG, JPEG, TGA, BMP, GIF or PSD of up to 16,384 pixels a side. `name` is for errors.
[[nodiscard]] Bitmap read_image(Bytes file, std::string_view name);

}  // namespace dh::image
