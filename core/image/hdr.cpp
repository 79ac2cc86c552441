#include "core/image/hdr.hpp"

#include <fmt/core.h>

#include "core/image/color.hpp"

namespace dh::image {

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
