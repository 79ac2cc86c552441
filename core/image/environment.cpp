#include "core/image/environment.hpp"

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include <cmath>
#include <numbers>

#include "core/base/parallel.hpp"

namespace dh::image {

namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr std::size_t smallest_side = 4;
constexpr int lobe_samples = 16;

glm::vec3 direction_of(std::size_t face, glm::vec2 place) {
    const float s = 2 * place.x - 1;
    const float t = 2 * place.y - 1;
    return glm::normalize(
        std::array<glm::vec3, 6>{{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}}[face]);
}

template <class Light>
Cube make_cube(std::size_t side, const Light& light) {
    Cube cube;
    for (std::size_t face = 0; face < cube.size(); ++face) {
        cube[face].size = {side, side};
        cube[face].pixels.reserve(side * side);
        for (std::size_t y = 0; y < side; ++y) {
            for (std::size_t x = 0; x < side; ++x)
                cube[face].pixels.push_back(
                    light(direction_of(face, (glm::vec2{x, y} + 0.5F) / static_cast<float>(side))));
        }
    }
    return cube;
}

/// Where a GGX lobe about +Z takes its light from, in a spiral.
std::vector<glm::vec3> lobe(float roughness) {
    const float alpha = roughness * roughness;
    std::vector<glm::vec3> directions;
    for (int sample = 0; sample < lobe_samples; ++sample) {
        const float share = (static_cast<float>(sample) + 0.5F) / lobe_samples;
        const float tilt = 2 * std::atan(alpha * std::sqrt(share / (1 - share)));
        const float turn =
            static_cast<float>(sample) * 2 * pi / (std::numbers::phi_v<float> * std::numbers::phi_v<float>);
        if (tilt < pi / 2)
            directions.emplace_back(std::sin(tilt) * std::cos(turn), std::sin(tilt) * std::sin(turn), std::cos(tilt));
    }
    return directions;
}

/// The level before is blurred nearly as much already, which is what lets so few samples do.
Cube blurred(const Cube& before, std::size_t side, float roughness) {
    return make_cube(side, [&, directions = lobe(roughness)](glm::vec3 normal) {
        const auto across =
            glm::normalize(glm::cross(normal, std::abs(normal.y) < 0.9F ? glm::vec3{0, 1, 0} : glm::vec3{1, 0, 0}));
        const auto along = glm::cross(normal, across);
        glm::vec4 sum{0};
        for (const auto& to : directions)
            sum += glm::vec4{light_towards(before, across * to.x + along * to.y + normal * to.z), 1} * to.z;
        return glm::vec3{sum} / sum.w;
    });
}

}  // namespace

glm::vec3 light_towards(const Cube& cube, glm::vec3 direction) {
    const auto size = glm::abs(direction);
    const auto on = [&](std::size_t face, float s, float t, float reach) {
        return cube[face].at(glm::vec2{s, t} * (0.5F / reach) + 0.5F);
    };
    const float x = direction.x;
    const float y = direction.y;
    const float z = direction.z;
    if (size.x >= size.y && size.x >= size.z) return x > 0 ? on(0, -z, -y, x) : on(1, z, -y, -x);
    if (size.y >= size.z) return y > 0 ? on(2, x, z, y) : on(3, x, -z, -y);
    return z > 0 ? on(4, x, -y, z) : on(5, -x, -y, -z);
}

HdrImage panorama(std::size_t width, const LightTowards& light) {
    HdrImage image{{width, width / 2}, std::vector<Rgbe>(width * (width / 2))};
    const auto angle_of = [&](std::size_t pixel) {
        return (static_cast<float>(pixel) + 0.5F) * 2 * pi / static_cast<float>(width);
    };
    std::vector<glm::vec2> headings(width);
    for (std::size_t x = 0; x < width; ++x) headings[x] = {std::cos(angle_of(x) - pi), std::sin(angle_of(x) - pi)};
    parallel_for(image.size.height, [&](std::size_t y) {
        const float level = std::sin(angle_of(y));
        const float up = std::cos(angle_of(y));
        for (std::size_t x = 0; x < width; ++x)
            image.pixels[y * width + x] = to_rgbe(light({headings[x].x * level, up, headings[x].y * level}));
    });
    return image;
}

HdrImage prefiltered_cube(std::size_t side, const LightTowards& light) {
    HdrImage image{{6 * side, 2 * side - smallest_side}};
    image.pixels.resize(image.size.area());
    const auto steps = static_cast<float>(std::bit_width(side / smallest_side) - 1);
    auto cube = make_cube(side, light);
    for (std::size_t top = 0, level = 1;; top += side, side /= 2, ++level) {
        for (std::size_t face = 0; face < cube.size(); ++face) {
            for (std::size_t y = 0; y < side; ++y) {
                std::ranges::transform(std::span{cube[face].pixels}.subspan(y * side, side),
                                       &image.pixels[(top + y) * image.size.width + face * side], to_rgbe);
            }
        }
        if (side == smallest_side) return image;
        // Blurs add up as their squares do.
        const auto width_at = [&](std::size_t number) { return std::pow(static_cast<float>(number) / steps, 4.0F); };
        cube = blurred(cube, side / 2, std::pow(width_at(level) - width_at(level - 1), 0.25F));
    }
}

}  // namespace dh::image
