#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <functional>
#include <mutex>

#include "core/base/parallel.hpp"
#include "core/image/hdr.hpp"

/// Pictures of everything around a point.
namespace dh::image {

/// Linear light, top row first, for work that reads it many times.
struct LightGrid {
    /// Red, green, blue, and a fourth float that makes each step one instruction.
    using Pixel = std::array<float, 4>;

    /// The four pixels about a place, and where it lies between them.
    struct Tap {
        std::uint32_t first = 0;
        std::uint16_t right = 0;
        std::uint16_t down = 0;
        glm::vec2 share{0};
    };

    Size size;
    std::vector<Pixel> pixels;

    void add(glm::vec3 light) { pixels.push_back({light.r, light.g, light.b, 0}); }

    /// Clamped to the edges. `place` runs from 0 to 1.
    [[nodiscard]] static Tap tap_at(glm::vec2 place, Size size) {
        const glm::ivec2 last{size.width - 1, size.height - 1};
        const auto exact = glm::clamp(place * glm::vec2{last + 1} - 0.5F, glm::vec2{0}, glm::vec2{last});
        const glm::ivec2 first{exact};
        return {static_cast<std::uint32_t>(first.y * size.width + first.x),
                static_cast<std::uint16_t>(first.x < last.x ? 1 : 0),
                static_cast<std::uint16_t>(first.y < last.y ? size.width : 0), exact - glm::vec2{first}};
    }

    [[nodiscard]] Pixel filtered(const Tap& tap) const {
        const auto* top = &pixels[tap.first];
        return between(between(top[0], top[tap.right], tap.share.x),
                       between(top[tap.down], top[tap.down + tap.right], tap.share.x), tap.share.y);
    }

    [[nodiscard]] glm::vec3 at(glm::vec2 place) const { return light_in(filtered(tap_at(place, size))); }
    [[nodiscard]] static glm::vec3 light_in(const Pixel& pixel) { return {pixel[0], pixel[1], pixel[2]}; }

private:
    static Pixel between(const Pixel& from, const Pixel& to, float share) {
        Pixel mixed;
        for (std::size_t part = 0; part < mixed.size(); ++part)
            mixed[part] = from[part] + (to[part] - from[part]) * share;
        return mixed;
    }
};

/// +X, -X, +Y, -Y, +Z and -Z, each as graphics cards take it.
using Cube = std::array<LightGrid, 6>;

/// The face that a direction meets, and where on it, from its top left.
[[nodiscard]] inline std::pair<std::size_t, glm::vec2> place_on_cube(glm::vec3 direction) {
    const auto size = glm::abs(direction);
    const auto on = [](std::size_t face, float s, float t, float reach) {
        return std::pair{face, glm::vec2{s, t} * (0.5F / reach) + 0.5F};
    };
    const float x = direction.x;
    const float y = direction.y;
    const float z = direction.z;
    if (size.x >= size.y && size.x >= size.z) return x > 0 ? on(0, -z, -y, x) : on(1, z, -y, -x);
    if (size.y >= size.z) return y > 0 ? on(2, x, z, y) : on(3, x, -z, -y);
    return z > 0 ? on(4, x, -y, z) : on(5, -x, -y, -z);
}

[[nodiscard]] inline glm::vec3 light_towards(const Cube& cube, glm::vec3 direction) {
    const auto [face, place] = place_on_cube(direction);
    return cube[face].at(place);
}

using LightTowards = std::function<glm::vec3(glm::vec3 direction)>;

/// The cosine and the sine at the middle of each of `count` equal steps.
[[nodiscard]] std::vector<glm::vec2> steps_round_circle(std::size_t count);

/// Of `light(direction)`, twice as wide as high. The top row looks along +Y, and the middle column along +X with +Z to
/// its right.
[[nodiscard]] HdrImage panorama(std::size_t width, const auto& light) {
    HdrImage image{{width, width / 2}, std::vector<Rgbe>(width * (width / 2))};
    const auto steps = steps_round_circle(width);
    parallel_for(image.size.height, [&](std::size_t y) {
        const auto tilt = steps[y];
        std::ranges::transform(steps, &image.pixels[y * width], [&](glm::vec2 turn) {
            return to_rgbe(light(glm::vec3{-turn.x * tilt.y, tilt.x, -turn.y * tilt.y}));
        });
    });
    return image;
}

/// Blurs cubes of one size. Where each pixel takes its light from is the same for all, and is worked out for the first.
class CubeFilter {
public:
    explicit CubeFilter(std::size_t side) : side_(side) {}

    /// A cube with its faces side by side, and under it the same at half the size again and again, down to 4 pixels.
    /// From one to the next a surface's roughness rises evenly, from 0 to 1. Safe from any thread.
    [[nodiscard]] HdrImage prefiltered(const LightTowards& light);

private:
    /// Makes a level from the one before.
    struct Step {
        /// Of each pixel's taps in turn. They add up to 1.
        std::vector<float> weights;
        /// Into the six faces one below the other.
        std::vector<LightGrid::Tap> taps;
    };

    void plan();

    std::size_t side_;
    std::once_flag is_planned_;
    std::vector<Step> steps_;
};

}  // namespace dh::image
