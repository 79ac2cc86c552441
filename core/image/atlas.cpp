#include "core/image/atlas.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/error.hpp"

namespace dh::image {

namespace {
constexpr std::size_t max_side = 16384;
}

AtlasLayout pack_atlas(std::span<const Size> rectangles) {
    std::size_t area = 0;
    std::size_t widest = band_height;
    for (const auto& rectangle : rectangles) {
        area += rectangle.area();
        widest = std::max(widest, rectangle.width);
    }
    const auto width = std::bit_ceil(std::max(widest, static_cast<std::size_t>(std::sqrt(static_cast<double>(area)))));

    std::vector<std::size_t> order(rectangles.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return rectangles[index].height; });

    std::vector<Corner> corners(rectangles.size());
    Corner next;
    std::size_t height = 0;
    for (const auto index : order) {
        if (next.x + rectangles[index].width > width) next = {0, height};
        corners[index] = next;
        next.x += rectangles[index].width;
        height = std::max(height, next.y + rectangles[index].height);
    }
    if (std::max(width, height) > max_side) {
        throw Error{Code::limit_exceeded, "An atlas of {} by {} passes the limit of {} a side.", width, height,
                    max_side};
    }
    // Engines compress textures in blocks of four.
    return {{width, (height + 3) / 4 * 4}, std::move(corners)};
}

}  // namespace dh::image
