#include "core/image/environment.hpp"

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include <cmath>
#include <numbers>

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

/// Face by face, and row by row.
void for_each_direction(std::size_t side, const auto& visit) {
    for (std::size_t face = 0; face < 6; ++face) {
        for (std::size_t y = 0; y < side; ++y) {
            for (std::size_t x = 0; x < side; ++x)
                visit(direction_of(face, (glm::vec2{x, y} + 0.5F) / static_cast<float>(side)));
        }
    }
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

}  // namespace

std::vector<glm::vec2> steps_round_circle(std::size_t count) {
    std::vector<glm::vec2> steps(count);
    for (std::size_t step = 0; step < count; ++step) {
        const float angle = (static_cast<float>(step) + 0.5F) * 2 * pi / static_cast<float>(count);
        steps[step] = {std::cos(angle), std::sin(angle)};
    }
    return steps;
}

/// The level before is blurred nearly as much already, which is what lets so few samples do.
void CubeFilter::plan() {
    const auto count = static_cast<float>(std::bit_width(side_ / smallest_side) - 1);
    // Blurs add up as their squares do.
    const auto width_at = [&](std::size_t level) { return std::pow(static_cast<float>(level) / count, 4.0F); };
    for (auto side = side_; side > smallest_side; side /= 2) {
        auto& step = steps_.emplace_back();
        const auto directions = lobe(std::pow(width_at(steps_.size()) - width_at(steps_.size() - 1), 0.25F));
        const auto sum = std::ranges::fold_left(directions, glm::vec3{0}, std::plus{});
        for (const auto& to : directions) step.weights.push_back(to.z / sum.z);
        step.taps.reserve(6 * side * side / 4 * directions.size());
        for_each_direction(side / 2, [&](glm::vec3 normal) {
            const auto across =
                glm::normalize(glm::cross(normal, std::abs(normal.y) < 0.9F ? glm::vec3{0, 1, 0} : glm::vec3{1, 0, 0}));
            const auto along = glm::cross(normal, across);
            for (const auto& to : directions) {
                const auto [face, place] = place_on_cube(across * to.x + along * to.y + normal * to.z);
                step.taps.emplace_back(LightGrid::tap_at(place, {side, side})).first +=
                    static_cast<std::uint32_t>(face * side * side);
            }
        });
    }
}

HdrImage CubeFilter::prefiltered(const LightTowards& light) {
    std::call_once(is_planned_, [this] { plan(); });
    HdrImage image{{6 * side_, 2 * side_ - smallest_side}};
    image.pixels.resize(image.size.area());
    LightGrid faces;
    faces.pixels.reserve(6 * side_ * side_);
    for_each_direction(side_, [&](glm::vec3 direction) { faces.add(light(direction)); });
    for (std::size_t top = 0, side = side_, level = 0;; top += side, side /= 2, ++level) {
        for (std::size_t row = 0; row < 6 * side; ++row) {
            std::ranges::transform(std::span{faces.pixels}.subspan(row * side, side),
                                   &image.pixels[(top + row % side) * image.size.width + row / side * side],
                                   [](const auto& pixel) { return to_rgbe(LightGrid::light_in(pixel)); });
        }
        if (level == steps_.size()) return image;
        std::vector<LightGrid::Pixel> blurred(faces.pixels.size() / 4);
        for (auto tap = steps_[level].taps.cbegin(); auto& pixel : blurred) {
            LightGrid::Pixel sum{};
            for (const float weight : steps_[level].weights) {
                const auto one = faces.filtered(*tap++);
                for (std::size_t part = 0; part < sum.size(); ++part) sum[part] += one[part] * weight;
            }
            pixel = sum;
        }
        faces.pixels = std::move(blurred);
    }
}

}  // namespace dh::image
