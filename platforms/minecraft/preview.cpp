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
std::vector<std::array<Top, 2>> tops_of(const Schematic& schematic, int z) {
    const auto& cells = schematic.cells;
    std::vector<std::array<Top, 2>> tops(cells.size().x);
    for (int y = 0; y < cells.size().y; ++y) {
        for (int x = 0; const auto [end, state] : cells.row(y, z)) {
            for (const bool is_air = schematic.palette[state].is_air(); !is_air && x < end; ++x) {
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
    return image::data_pixel(image::data_of(image::pixel_of(color)) * light);
}

class Previewer {
public:
    explicit Previewer(const Schematic& schematic) : schematic_(schematic) {}

    image::Bitmap draw() && {
        // From the north, so that what is nearer covers what is behind it.
        for (int z = 0; z < schematic_.cells.size().z; z += stride_) {
            const auto tops = tops_of(schematic_, z);
            for (std::size_t column = 0; column < width_; ++column) {
                const auto x = std::min(static_cast<std::size_t>(static_cast<float>(column) / zoom_), tops.size() - 1);
                const auto& [highest, floor] = tops[x];
                draw_pillar(column, static_cast<int>(x), z, highest);
                draw_pillar(width_ + gap + column, static_cast<int>(x), z, floor.state != 0 ? floor : highest);
            }
        }
        return std::move(picture_);
    }

private:
    static constexpr std::size_t gap = 8;

    [[nodiscard]] std::size_t line_at(int z, int y) const {
        const float depth = static_cast<float>(z) + height_share * (size_.y - static_cast<float>(y));
        return std::min(static_cast<std::size_t>(depth * zoom_), height_ - 1);
    }

    void paint(std::size_t column, std::size_t from, std::size_t to, std::uint32_t state, float light) {
        const auto color = shaded(schematic_.palette[state].color, light);
        for (auto line = from; line < std::min(std::max(to, from + 1), height_); ++line)
            picture_.pixels[line * picture_.size.width + column] = color;
    }

    void draw_pillar(std::size_t column, int x, int z, Top top) {
        // From the bottom, for the same reason.
        for (int y = (top.height - 1) % stride_ + 1; y > 0 && y <= top.height; y += stride_) {
            const auto state = schematic_.cells.at({x, y - 1, z});
            if (state == 0 || schematic_.palette[state].is_air()) continue;
            const float light = 0.8F + 0.6F * static_cast<float>(y) / size_.y + 0.05F * static_cast<float>(y % 2);
            paint(column, line_at(std::max(z + 1 - stride_, 0), y), line_at(z + 1, y), state, light);
            paint(column, line_at(z + 1, y) + 1, line_at(z + 1, y - stride_) + 1, state, 0.55F * light);
        }
    }

    const Schematic& schematic_;
    Vec3 size_{schematic_.cells.size()};
    float zoom_ = preview_side / std::max(size_.x, size_.z + height_share * size_.y);
    int stride_ = std::max(1, static_cast<int>(1 / zoom_));
    std::size_t width_ = static_cast<std::size_t>(std::ceil(size_.x * zoom_));
    std::size_t height_ = static_cast<std::size_t>(std::ceil((size_.z + height_share * size_.y) * zoom_));
    image::Bitmap picture_{{2 * width_ + gap, height_},
                           std::vector<image::Rgba>((2 * width_ + gap) * height_, {168, 200, 232, 255})};
};

}  // namespace

image::Bitmap draw_preview(const Schematic& schematic) {
    return Previewer{schematic}.draw();
}

}  // namespace dh::minecraft
