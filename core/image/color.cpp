#include "core/image/color.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace dh::image {

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float srgb8_to_linear(std::uint8_t encoded) {
    static const auto table = [] {
        std::array<float, 256> values{};
        for (std::size_t step = 0; step < values.size(); ++step)
            values[step] = srgb_to_linear(static_cast<float>(step) / 255);
        return values;
    }();
    return table[encoded];
}

std::uint8_t linear_to_srgb8(float linear) {
    constexpr std::size_t steps = 16384;
    static const auto table = [] {
        std::array<std::uint8_t, steps + 1> values{};
        for (std::size_t step = 0; step <= steps; ++step) {
            values[step] =
                static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(static_cast<float>(step) / steps)));
        }
        return values;
    }();
    return linear > 0 ? table[static_cast<std::size_t>(std::min(linear, 1.0F) * steps)] : 0;
}

}  // namespace dh::image
