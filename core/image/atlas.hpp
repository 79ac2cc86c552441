#pragma once

#include <span>
#include <vector>

#include "core/image/picture.hpp"

namespace dh::image {

struct Corner {
    std::size_t x = 0;
    std::size_t y = 0;
};

struct AtlasLayout {
    Size size;
    std::vector<Corner> corners;  ///< In the order of the rectangles given.
};

/// Shelves, tallest rectangle first: within a few percent of a tight fit for many small rectangles, and as fast as a
/// sort. The width is a power of two. Throws `limit_exceeded` past 16,384 a side.
[[nodiscard]] AtlasLayout pack_atlas(std::span<const Size> rectangles);

}  // namespace dh::image
