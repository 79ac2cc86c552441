#include "core/image/bitmap.hpp"

namespace dh::image {

Bitmap render(const Picture& picture) {
    const auto [width, height] = picture.size;
    Bitmap bitmap{picture.size, std::vector<Rgba>(width * height)};
    for (std::size_t top = 0; top < height; top += band_height) {
        picture.read_band(top,
                          std::span{bitmap.pixels}.subspan(top * width, std::min(band_height, height - top) * width));
    }
    return bitmap;
}

Bitmap halved(const Bitmap& bitmap) {
    const Size size{std::max<std::size_t>(1, bitmap.size.width / 2), std::max<std::size_t>(1, bitmap.size.height / 2)};
    return render(painted(size, [&](std::size_t x, std::size_t y) {
        const auto mean = [&](std::uint8_t Rgba::* channel) {
            return static_cast<std::uint8_t>((bitmap.at(2 * x, 2 * y).*channel + bitmap.at(2 * x + 1, 2 * y).*channel +
                                              bitmap.at(2 * x, 2 * y + 1).*channel +
                                              bitmap.at(2 * x + 1, 2 * y + 1).*channel + 2) /
                                             4);
        };
        return Rgba{mean(&Rgba::r), mean(&Rgba::g), mean(&Rgba::b), mean(&Rgba::a)};
    }));
}

}  // namespace dh::image
