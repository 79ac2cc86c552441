#pragma once

#include <cstdint>

namespace dh::image {

[[nodiscard]] float srgb_to_linear(float encoded);
[[nodiscard]] float linear_to_srgb(float linear);
/// By table.
[[nodiscard]] float srgb8_to_linear(std::uint8_t encoded);
/// By table. Anything outside 0 to 1, NaN included, is clamped.
[[nodiscard]] std::uint8_t linear_to_srgb8(float linear);

}  // namespace dh::image
