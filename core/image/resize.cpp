#include "core/image/resize.hpp"

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <vector>

#include "core/image/channels.hpp"
#include "core/image/compose.hpp"

namespace dh::image {

namespace {

struct Run {
    std::size_t first;
    std::size_t end;
};

/// Of the `from` pixels on a side, those under pixel `at` of `to`.
Run covered(std::size_t at, std::size_t to, std::size_t from, Texels texels) {
    const auto first = texels == Texels::palette ? (2 * at + 1) * from / (2 * to) : at * from / to;
    return {first, texels == Texels::palette ? first + 1 : std::max(first + 1, (at + 1) * from / to)};
}

Rgba mean_pixel(glm::vec4 mean, Texels texels) {
    const auto alpha = to_byte(mean.a);
    if (texels == Texels::color) return light_pixel(mean, alpha);
    if (texels != Texels::normals) return data_pixel(mean, alpha);
    const auto normal = glm::vec3{mean} * 2.0F - 1.0F + glm::vec3{0, 0, 1e-4F};
    return data_pixel(glm::normalize(normal) * 0.5F + 0.5F, alpha);
}

}  // namespace

Size fitted(Size size, std::size_t longest) {
    const auto side = std::max(size.width, size.height);
    if (side <= longest) return size;
    const auto scaled = [&](std::size_t length) {
        return std::max<std::size_t>(1, (length * longest + side / 2) / side);
    };
    return {scaled(size.width), scaled(size.height)};
}

Picture resized(Picture picture, Size size, Texels texels) {
    if (picture.size == size) return picture;
    std::vector<Run> columns(size.width);
    for (std::size_t x = 0; x < size.width; ++x) columns[x] = covered(x, size.width, picture.size.width, texels);

    const auto read_band = [=](std::size_t top, std::span<Rgba> band) {
        Rows rows{picture};
        std::vector<glm::vec4> sums;
        for (auto y = top; !band.empty(); ++y, band = band.subspan(size.width)) {
            sums.assign(size.width, glm::vec4{0});
            const auto [first, end] = covered(y, size.height, picture.size.height, texels);
            for (auto source_y = first; source_y < end; ++source_y) {
                const auto row = rows.at(source_y);
                for (std::size_t x = 0; x < size.width; ++x) {
                    for (const auto pixel : row.subspan(columns[x].first, columns[x].end - columns[x].first))
                        sums[x] +=
                            glm::vec4{texels == Texels::color ? light_of(pixel) : data_of(pixel), to_unit(pixel.a)};
                }
            }
            for (std::size_t x = 0; x < size.width; ++x) {
                const auto count = (end - first) * (columns[x].end - columns[x].first);
                band[x] = mean_pixel(sums[x] / static_cast<float>(count), texels);
            }
        }
    };
    return {.size = size, .has_alpha = picture.has_alpha, .read_band = read_band};
}

}  // namespace dh::image
