#pragma once

#include <cstdint>

#include "core/base/bytes.hpp"
#include "core/image/picture.hpp"

namespace dh::source::vtf {

/// A 7.2 texture with every mip: DXT1, or DXT5 when the picture has alpha. One that is point-sampled is not compressed.
[[nodiscard]] Buffer encode(const image::Picture& picture, std::uint32_t flags = 0);

}  // namespace dh::source::vtf
