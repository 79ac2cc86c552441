#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace dh::image {

struct Rgba {
    std::uint8_t r, g, b, a;

    bool operator==(const Rgba&) const = default;
};

struct Size {
    std::size_t width = 0;
    std::size_t height = 0;

    [[nodiscard]] std::size_t area() const { return width * height; }
    bool operator==(const Size&) const = default;
};

/// Pictures are made a band of this many rows at a time, the height of a compressed block.
constexpr std::size_t band_height = 4;

/// Pixels on demand. A picture passes from its source, through any filters, to its encoder while each band is still
/// in the cache, and never exists whole.
struct Picture {
    Size size;
    bool has_alpha = false;
    /// Made from few colours a block. Such pixels repeat exactly, and compress best unfiltered.
    bool blocky = false;
    /// Fills whole rows from `top`, a multiple of `band_height`: one band, or what is left. Safe from any thread.
    std::function<void(std::size_t top, std::span<Rgba> band)> read_band;
    /// Its red is all that needs storing.
    bool is_gray = false;
};

/// `picture` with `change(Rgba&)` applied to every pixel.
template <class Change>
[[nodiscard]] Picture filtered(Picture picture, Change change) {
    picture.is_gray = false;
    picture.read_band = [read = std::move(picture.read_band), change](std::size_t top, std::span<Rgba> band) {
        read(top, band);
        for (Rgba& pixel : band) change(pixel);
    };
    return picture;
}

/// A picture whose pixels are `colour_at(x, y)`. Set `has_alpha` on one that is not opaque.
template <class ColourAt>
[[nodiscard]] Picture painted(Size size, ColourAt colour_at) {
    return {.size = size, .read_band = [size, colour_at](std::size_t top, std::span<Rgba> band) {
                for (std::size_t y = top; !band.empty(); ++y, band = band.subspan(size.width)) {
                    for (std::size_t x = 0; x < size.width; ++x) band[x] = colour_at(x, y);
                }
            }};
}

}  // namespace dh::image
