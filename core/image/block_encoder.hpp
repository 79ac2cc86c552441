#pragma once

#include "core/base/bytes.hpp"
#include "core/image/bitmap.hpp"

namespace dh::image {

[[nodiscard]] Buffer encode_bc1(const Bitmap& bitmap);
[[nodiscard]] Buffer encode_bc3(const Bitmap& bitmap);

}  // namespace dh::image
