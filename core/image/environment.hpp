#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <functional>

#include "core/image/hdr.hpp"

/// Pictures of everything around a point.
namespace dh::image {

/// Linear light, top row first, for work that reads it many times.
struct LightGrid {
    Size size;
    std::vector<glm::vec3> pixels;

    /// Filtered, and clamped to the edges. `place` runs from 0 to 1.
    [[nodiscard]] glm::vec3 at(glm::vec2 place) const {
        const glm::ivec2 last{size.width - 1, size.height - 1};
        const auto exact = glm::clamp(place * glm::vec2{last + 1} - 0.5F, glm::vec2{0}, glm::vec2{last});
        const glm::ivec2 first{exact};
        const auto next = glm::min(first + 1, last);
        const auto share = exact - glm::vec2{first};
        const auto along = [&](int y) {
            const auto* row = &pixels[y * size.width];
            return row[first.x] + (row[next.x] - row[first.x]) * share.x;
        };
        const auto top = along(first.y);
        return top + (along(next.y) - top) * share.y;
    }
};

/// +X, -X, +Y, -Y, +Z and -Z, each as graphics cards take it.
using Cube = std::array<LightGrid, 6>;

[[nodiscard]] glm::vec3 light_towards(const Cube& cube, glm::vec3 direction);

using LightTowards = std::function<glm::vec3(glm::vec3 direction)>;

/// Twice as wide as high. The top row looks along +Y, and the middle column along +X with +Z to its right.
[[nodiscard]] HdrImage panorama(std::size_t width, const LightTowards& light);

/// A cube of `side` pixels, with its faces side by side, and under it the same at half the size again and again, down
/// to 4 pixels. From one to the next a surface's roughness rises evenly, from 0 to 1.
[[nodiscard]] HdrImage prefiltered_cube(std::size_t side, const LightTowards& light);

}  // namespace dh::image
