#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "core/image/color.hpp"
#include "core/image/picture.hpp"

/// A pixel's bytes as the numbers that they stand for, and back.
namespace dh::image {

[[nodiscard]] inline float to_unit(std::uint8_t byte) {
    return static_cast<float>(byte) * (1.0F / 255);
}

/// Anything outside 0 to 1, NaN included, is clamped.
[[nodiscard]] inline std::uint8_t to_byte(float unit) {
    const float scaled = unit * 255 + 0.5F;
    return unit > 0 ? static_cast<std::uint8_t>(glm::min(scaled, 255.0F)) : 0;
}

[[nodiscard]] inline glm::vec3 data_of(Rgba pixel) {
    return {to_unit(pixel.r), to_unit(pixel.g), to_unit(pixel.b)};
}

[[nodiscard]] inline Rgba data_pixel(glm::vec3 data, std::uint8_t alpha = 255) {
    return {to_byte(data.r), to_byte(data.g), to_byte(data.b), alpha};
}

/// From `0xrrggbb`.
[[nodiscard]] inline Rgba pixel_of(std::uint32_t color) {
    return {static_cast<std::uint8_t>(color >> 16), static_cast<std::uint8_t>(color >> 8),
            static_cast<std::uint8_t>(color), 255};
}

/// Linear light, from sRGB.
[[nodiscard]] inline glm::vec3 light_of(Rgba pixel) {
    return {srgb8_to_linear(pixel.r), srgb8_to_linear(pixel.g), srgb8_to_linear(pixel.b)};
}

[[nodiscard]] inline Rgba light_pixel(glm::vec3 light, std::uint8_t alpha = 255) {
    return {linear_to_srgb8(light.r), linear_to_srgb8(light.g), linear_to_srgb8(light.b), alpha};
}

[[nodiscard]] inline float luminance(glm::vec3 light) {
    return 0.2126F * light.r + 0.7152F * light.g + 0.0722F * light.b;
}

}  // namespace dh::image
