#pragma once

#include <stop_token>

#include "core/base/bytes.hpp"
#include "core/image/picture.hpp"

namespace dh::image {

/// RGB, or RGBA when the picture has alpha. A large picture is compressed in strips on every core; the strips depend
/// only on its size, so the bytes are the same on any number of threads.
[[nodiscard]] Buffer encode_png(const Picture& picture, const std::stop_token& stop = {});

}  // namespace dh::image
