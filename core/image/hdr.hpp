#pragma once

#include <glm/vec3.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/image/picture.hpp"

namespace dh::image {

/// Radiance's pixel: three mantissas that share an exponent. Its brightest channel is within 0.4%.
struct Rgbe {
    std::uint8_t r = 0, g = 0, b = 0, exponent = 0;
};

constexpr int rgbe_bias = 128 + 8;

/// For exponents within a float's normal range. `std::ldexp` is a library call, and this runs for every luxel.
[[nodiscard]] inline float power_of_two(int exponent) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(exponent + 127) << 23);
}

/// `light` is finite and not negative.
[[nodiscard]] inline Rgbe to_rgbe(glm::vec3 light) {
    constexpr float faintest = 1e-30F;
    const float red_or_green = std::max(light.r, light.g);
    const float peak = std::max(red_or_green, light.b);
    if (peak < faintest) return {};

    const int exponent = static_cast<int>(std::bit_cast<std::uint32_t>(peak) >> 23) + 2;
    const glm::ivec3 rounded{light * power_of_two(rgbe_bias - exponent) + 0.5F};
    const auto byte = [](int value) { return static_cast<std::uint8_t>(std::min(value, 255)); };
    return {byte(rounded.r), byte(rounded.g), byte(rounded.b), byte(exponent)};
}

[[nodiscard]] inline glm::vec3 to_light(Rgbe pixel) {
    return glm::vec3{pixel.r, pixel.g, pixel.b} * power_of_two(std::max(pixel.exponent - rgbe_bias, -126));
}

/// Linear light, top row first.
struct HdrImage {
    Size size;
    std::vector<Rgbe> pixels;
};

/// A Radiance `.hdr` file.
[[nodiscard]] Buffer encode_hdr(const HdrImage& image);

/// In sRGB, with `white` as its brightest light. Borrows `image`.
[[nodiscard]] Picture clamped(const HdrImage& image, float white);

}  // namespace dh::image
