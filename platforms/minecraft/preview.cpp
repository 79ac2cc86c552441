#include "core/geometry/math.hpp"
#include "core/image/channels.hpp"
#include "platforms/minecraft/schematic.hpp"

namespace dh::minecraft {

namespace {

constexpr float preview_side = 900;
/// How far up the picture a block's height takes it, against its depth.
constexpr float height_share = 0.45F;

struct Top {
    int height = 0;
    std::uint32_t state = 0;
};

/// For each X of a slice: its highest block, and the highest that has a room and a roof over it.
std::vector<std::array<Top, 2>> tops_of(const voxels::Grid& cells, int z) {
    std::vector<std::array<Top, 2>> tops(cells.size().x);
    for (int y = 0; y < cells.size().y; ++y) {
        for (int x = 0; const auto [end, state] : cells.row(y, z)) {
            for (; state != 0 && x < end; ++x) {
                auto& [highest, floor] = tops[x];
                if (highest.state != 0 && y - highest.height >= 2) floor = highest;
                highest = {y + 1, state};
            }
            x = end;
        }
    }
    return tops;
}

image::Rgba shaded(std::uint32_t color, float light) {
    return image::data_pixel(Vec3{color >> 16, color >> 8 & 0xff, color & 0xff} * (light / 255));
}

}  // namespace

image::Bitmap draw_preview(const Schematic& schematic) {
    const Vec3 size{schematic.cells.size()};
    const float zoom = preview_side / std::max(size.x, size.z + height_share * size.y);
    const auto width = static_cast<std::size_t>(std::ceil(size.x * zoom));
    const auto height = static_cast<std::size_t>(std::ceil((size.z + height_share * size.y) * zoom));
    image::Bitmap picture{{2 * width + 8, height},
                          std::vector<image::Rgba>((2 * width + 8) * height, {168, 200, 232, 255})};
    const auto line_at = [&](float z, float y) {
        return std::min(static_cast<std::size_t>((z + height_share * (size.y - y)) * zoom), height);
    };
    // From the north, so that what is nearer covers what is behind it.
    for (int slice = 0; slice < schematic.cells.size().z; slice += std::max(1, static_cast<int>(1 / zoom))) {
        const auto z = static_cast<float>(slice);
        const auto tops = tops_of(schematic.cells, slice);
        for (std::size_t column = 0; column < 2 * width; ++column) {
            const auto& [highest, floor] =
                tops[std::min(static_cast<std::size_t>(static_cast<float>(column % width) / zoom), tops.size() - 1)];
            const auto [top, state] = column >= width && floor.state != 0 ? floor : highest;
            if (state == 0) continue;
            const auto y = static_cast<float>(top);
            const auto color = schematic.palette[state].color;
            const float light = 0.8F + 0.6F * y / size.y + 0.05F * static_cast<float>(top % 2);
            const auto front = std::max(line_at(z + 1, y), line_at(z, y) + 1);
            for (auto line = line_at(z, y);
                 line < std::min(height, std::max(front, line_at(z + 1, std::max(y - 6, 0.0F)))); ++line)
                picture.pixels[line * picture.size.width + column + (column < width ? 0 : 8)] =
                    shaded(color, line < front ? light : 0.55F * light);
        }
    }
    return picture;
}

}  // namespace dh::minecraft
