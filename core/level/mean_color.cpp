#include "core/level/mean_color.hpp"

#include "core/image/channels.hpp"

namespace dh::level {

Vec3 mean_of(const image::Bitmap& picture) {
    Vec4 sum{0};
    // A prime step meets every column.
    for (std::size_t at = 0; at < picture.pixels.size(); at += 7) sum += Vec4{image::light_of(picture.pixels[at]), 1};
    return Vec3{sum} / sum.w;
}

std::optional<Vec3> mean_of_indexed(Bytes pixels, Bytes palette, int clear, int scale) {
    if (palette.size() < 768) return std::nullopt;
    std::array<std::size_t, 256> counts{};
    for (const auto index : pixels) ++counts[index];
    Vec4 sum{0};
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const Vec3 encoded{palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]};
        if (static_cast<int>(index) != clear)
            sum += static_cast<float>(counts[index]) *
                   Vec4{image::light_of(image::data_pixel(encoded / static_cast<float>(scale))), 1};
    }
    return sum.w > 0 ? std::optional{Vec3{sum} / sum.w} : std::nullopt;
}

}  // namespace dh::level
