#pragma once

#include <algorithm>
#include <vector>

#include "core/image/picture.hpp"

namespace dh::image {

/// A picture held whole, for work that needs its neighbours.
struct Bitmap {
    Size size;
    std::vector<Rgba> pixels;

    /// Past an edge, the nearest pixel.
    [[nodiscard]] Rgba at(std::size_t x, std::size_t y) const {
        return pixels[std::min(y, size.height - 1) * size.width + std::min(x, size.width - 1)];
    }
};

[[nodiscard]] Bitmap render(const Picture& picture);
/// The next mip.
[[nodiscard]] Bitmap halved(const Bitmap& bitmap);

/// Borrows `bitmap`.
[[nodiscard]] inline Picture opaque_picture(const Bitmap& bitmap) {
    return painted(bitmap.size, [&](std::size_t x, std::size_t y) { return bitmap.at(x, y); });
}

}  // namespace dh::image
