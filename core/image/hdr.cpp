#include "core/image/hdr.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/image/color.hpp"

namespace dh::image {

namespace {

constexpr int mantissa_bias = 128 + 8;

/// For exponents within a float's normal range. `std::ldexp` is a library call, and this runs for every luxel.
float power_of_two(int exponent) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(exponent + 127) << 23);
}

}  // namespace

Rgbe to_rgbe(glm::vec3 light) {
    constexpr float faintest = 1e-30F;
    constexpr float brightest = 1e30F;
    const float peak = std::min(std::max({light.r, light.g, light.b}), brightest);
    if (!(peak > faintest)) return {};

    const int exponent = static_cast<int>(std::bit_cast<std::uint32_t>(peak) >> 23) + 2;
    const float scale = power_of_two(mantissa_bias - exponent);
    const auto mantissa = [&](float channel) {
        return static_cast<std::uint8_t>(std::clamp(channel * scale + 0.5F, 0.0F, 255.0F));
    };
    return {mantissa(light.r), mantissa(light.g), mantissa(light.b), static_cast<std::uint8_t>(exponent)};
}

glm::vec3 to_light(Rgbe pixel) {
    return glm::vec3{pixel.r, pixel.g, pixel.b} * power_of_two(std::max(pixel.exponent - mantissa_bias, -126));
}

Buffer encode_hdr(const HdrImage& image) {
    Buffer file{
        fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", image.size.height, image.size.width)};
    // Flat rows, which every reader takes: a run's marker is a pixel that `to_rgbe` never makes.
    file.append(bytes_of(image.pixels));
    return file;
}

Picture clamped(const HdrImage& image, float white) {
    return painted(image.size, [&image, scale = 1 / white](std::size_t x, std::size_t y) {
        const auto light = to_light(image.pixels[y * image.size.width + x]) * scale;
        return Rgba{linear_to_srgb8(light.r), linear_to_srgb8(light.g), linear_to_srgb8(light.b), 255};
    });
}

}  // namespace dh::image
