#include "platforms/source/formats/vtf_light.hpp"

#include <glm/gtc/packing.hpp>

#include "core/base/byte_reader.hpp"
#include "core/image/bitmap.hpp"
#include "core/image/channels.hpp"
#include "core/image/resize.hpp"

namespace dh::source::vtf {

image::LightGrid read_light(const File& file, std::size_t face, std::size_t longest, Encoding encoding,
                            const std::stop_token& stop) {
    using enum image::PixelFormat;
    std::size_t mip = 0;
    while (mip + 1 < file.mip_count() && image::fitted(file.size(mip), longest) != file.size(mip)) ++mip;
    const auto bytes = file.read({.mip = mip, .face = face}, stop);
    image::LightGrid grid{file.size(mip)};

    if (file.format() == rgba16_float || file.format() == rgba16) {
        for (const auto packed : ByteReader{bytes, "A texture"}.read_array<std::uint64_t>(grid.size.area())) {
            const glm::vec3 light =
                file.format() == rgba16 ? glm::unpackUnorm4x16(packed) * 16.0F : glm::unpackHalf4x16(packed);
            grid.add(glm::all(glm::lessThan(light, glm::vec3{1e5F})) ? glm::max(light, 0.0F) : glm::vec3{0});
        }
        return grid;
    }

    static const auto by_gamma = [] {
        std::array<float, 256> table{};
        for (std::size_t step = 0; step < table.size(); ++step)
            table[step] = std::pow(static_cast<float>(step) / 255, 2.2F);
        return table;
    }();
    const bool is_scaled = encoding == Encoding::scaled_by_alpha && image::has_alpha(file.format());
    const auto picture = image::decode(file.format(), grid.size, bytes);
    grid.size = image::fitted(grid.size, longest);
    grid.pixels.reserve(grid.size.area());
    for (const auto pixel : image::render(image::resized(picture, grid.size, image::Texels::data)).pixels) {
        grid.add(is_scaled ? image::data_of(pixel) * (image::to_unit(pixel.a) * 8)
                           : glm::vec3{by_gamma[pixel.r], by_gamma[pixel.g], by_gamma[pixel.b]});
    }
    return grid;
}

}  // namespace dh::source::vtf
