#include "platforms/source/sample/sample_textures.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace dh::source::sample {

namespace {

using image::Rgba;

constexpr image::Size size{128, 128};

/// From -`reach` to `reach`, always the same for one place.
int noise(std::size_t x, std::size_t y, int reach) {
    auto bits = static_cast<std::uint32_t>(x * 374761393U + y * 668265263U);
    bits = (bits ^ bits >> 13) * 1274126177U;
    return static_cast<int>((bits >> 16) % static_cast<std::uint32_t>(2 * reach + 1)) - reach;
}

Rgba lightened(Rgba color, int amount) {
    const auto shift = [&](int channel) { return static_cast<std::uint8_t>(std::clamp(channel + amount, 0, 255)); };
    return {shift(color.r), shift(color.g), shift(color.b), color.a};
}

struct InBrick {
    std::size_t x, y;
    int shade;
};

InBrick locate_brick(std::size_t x, std::size_t y) {
    const auto shifted = (x + y / 16 % 2 * 16) % size.width;
    return {shifted % 32, y % 16, noise(shifted / 32, y / 16, 18)};
}

}  // namespace

image::Picture bricks() {
    return image::painted(size, [](std::size_t x, std::size_t y) {
        const auto brick = locate_brick(x, y);
        const bool is_mortar = brick.x < 2 || brick.y < 2;
        return lightened(is_mortar ? Rgba{185, 180, 170, 255} : lightened({170, 95, 70, 255}, brick.shade),
                         noise(x, y, 7));
    });
}

image::Picture brick_normals() {
    return image::painted(size, [](std::size_t x, std::size_t y) {
        const auto brick = locate_brick(x, y);
        const auto bevel = [](std::size_t at, std::size_t last) -> std::uint8_t {
            return at == 2 ? 70 : at == last ? 186 : 128;
        };
        return Rgba{bevel(brick.x, 31), bevel(brick.y, 15), 245, 255};
    });
}

image::Picture floor_tiles() {
    return image::painted(size, [](std::size_t x, std::size_t y) {
        if (x % 64 < 2 || y % 64 < 2) return Rgba{90, 90, 90, 255};
        return lightened((x / 64 + y / 64) % 2 == 0 ? Rgba{205, 200, 190, 255} : Rgba{150, 155, 160, 255},
                         noise(x, y, 5));
    });
}

image::Picture planks() {
    return image::painted(size, [](std::size_t x, std::size_t y) {
        return lightened({175, 130, 75, 255}, y % 32 < 2 ? -70 : noise(x / 32, y, 10) + noise(0, y / 32, 12));
    });
}

image::Picture speckled(Rgba color) {
    return image::painted(size,
                          [color](std::size_t x, std::size_t y) { return lightened(color, noise(x / 2, y / 2, 9)); });
}

image::Picture grate() {
    auto picture = image::painted(size, [](std::size_t x, std::size_t y) {
        return Rgba{70, 75, 80, static_cast<std::uint8_t>(x % 16 < 4 || y % 16 < 4 ? 255 : 0)};
    });
    picture.has_alpha = true;
    return picture;
}

image::Picture sign() {
    static constexpr auto letters = std::to_array<std::string_view>({
        "#####...#....#",
        "#....#..#....#",
        "#....#..#....#",
        "#....#..######",
        "#....#..#....#",
        "#....#..#....#",
        "#####...#....#",
    });
    return image::painted(size, [](std::size_t x, std::size_t y) {
        if (x < 32 && y < 32) return Rgba{255, 0, 0, 255};
        const auto column = x / 8 - 1;
        const auto row = y / 8 - 6;
        const bool is_ink = row < letters.size() && column < letters[row].size() && letters[row][column] == '#';
        return is_ink ? Rgba{255, 255, 255, 255} : Rgba{0, 60, 200, 255};
    });
}

}  // namespace dh::source::sample
