#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace dh::image {

[[nodiscard]] float srgb_to_linear(float encoded);
[[nodiscard]] float linear_to_srgb(float linear);

constexpr std::size_t linear_steps = 16384;
extern const std::array<float, 256> linear_by_srgb8;
extern const std::array<std::uint8_t, linear_steps + 1> srgb8_by_linear;

[[nodiscard]] inline float srgb8_to_linear(std::uint8_t encoded) {
    return linear_by_srgb8[encoded];
}

/// Anything outside 0 to 1, NaN included, is clamped.
[[nodiscard]] inline std::uint8_t linear_to_srgb8(float linear) {
    return srgb8_by_linear[static_cast<int>(std::min(std::max(0.0F, linear), 1.0F) * linear_steps)];
}

}  // namespace dh::image
