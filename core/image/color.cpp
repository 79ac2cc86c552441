#include "core/image/color.hpp"

#include <cmath>

namespace dh::image {

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

const std::array<float, 256> linear_by_srgb8 = [] {
    std::array<float, 256> values{};
    for (std::size_t step = 0; step < values.size(); ++step)
        values[step] = srgb_to_linear(static_cast<float>(step) / 255);
    return values;
}();

const std::array<std::uint8_t, linear_steps + 1> srgb8_by_linear = [] {
    std::array<std::uint8_t, linear_steps + 1> values{};
    for (std::size_t step = 0; step < values.size(); ++step)
        values[step] =
            static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(static_cast<float>(step) / linear_steps)));
    return values;
}();

}  // namespace dh::image
