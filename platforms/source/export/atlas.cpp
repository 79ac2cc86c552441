#include <algorithm>
#include <bit>

#include "core/base/parallel.hpp"
#include "core/image/channels.hpp"
#include "platforms/source/export/materials.hpp"

namespace dh::source::playermodel {

namespace {

/// With what the material's own numbers did to it, which the atlas's cannot.
image::Rgba tinted(image::Rgba pixel, const avatar::Material& material) {
    const float alpha = image::to_unit(pixel.a) * material.tint.a;
    const bool is_cut = material.alpha == avatar::AlphaMode::mask;
    return image::light_pixel(image::light_of(pixel) * Vec3{material.tint},
                              image::to_byte(is_cut ? alpha + 0.5F - material.cutoff : alpha));
}

}  // namespace

Atlas::Atlas(std::vector<Cell> cells)
    : cells_(std::move(cells)),
      columns_(static_cast<std::size_t>(std::ceil(std::sqrt(cells_.size())))),
      side_(std::ranges::any_of(cells_, [](const Cell& cell) { return cell.material.color || cell.material.normal; })
                ? largest_texture
                : std::min(largest_texture, std::bit_ceil(32 * columns_))) {
    for (auto& cell : cells_) cell.used = cell.used.grown(1e-3F);
}

Vec2 Atlas::place(std::size_t cell, Vec2 uv) const {
    const auto& used = cells_[cell].used;
    const auto side = static_cast<float>(cell_side_);
    return (Vec2{cell % columns_, cell / columns_} * side + margin_ +
            (uv - Vec2{used.lower}) / Vec2{used.size()} * (side - 2 * margin_)) /
           static_cast<float>(side_);
}

image::Bitmap Atlas::paint(bool is_normal, Warnings& warnings) const {
    const auto plain = is_normal ? flat_pixel : white_pixel;
    image::Bitmap atlas{{side_, side_}, std::vector(side_ * side_, plain)};
    parallel_for(cells_.size(), [&](std::size_t index) {
        const auto& [material, used] = cells_[index];
        const auto& texture = is_normal ? material.normal : material.color;
        auto bitmap = load_or(texture, plain, warnings);
        const auto pixels_a_tile = (static_cast<float>(cell_side_) - 2 * margin_) / Vec2{used.size()};
        const glm::vec<2, std::size_t> size{
            glm::clamp(pixels_a_tile, Vec2{1}, Vec2{bitmap.size.width, bitmap.size.height})};
        bitmap = image::scaled(std::move(bitmap), {size.x, size.y},
                               is_normal ? image::Texels::normals : image::Texels::color);
        for (std::size_t y = 0; y < cell_side_; ++y) {
            auto* row = &atlas.pixels[(index / columns_ * cell_side_ + y) * side_ + index % columns_ * cell_side_];
            for (std::size_t x = 0; x < cell_side_; ++x) {
                const auto pixel = image::sample(
                    bitmap, Vec2{used.lower} + (Vec2{x, y} + 0.5F - margin_) / pixels_a_tile, texture.wrap);
                row[x] = is_normal ? pixel : tinted(pixel, material);
            }
        }
    });
    return atlas;
}

avatar::Material Atlas::material(const std::string& name, Warnings& warnings) const {
    const auto& first = cells_.front().material;
    avatar::Material whole{.name = name,
                           .roughness = 0,
                           .alpha = first.alpha,
                           .shading = first.shading,
                           .is_two_sided = first.is_two_sided};
    whole.color = {name, [*this, &warnings] { return paint(false, warnings); }, image::Wrap::clamp};
    for (const auto& cell : cells_) {
        whole.roughness += cell.material.roughness / static_cast<float>(cells_.size());
        if (cell.material.normal)
            whole.normal = {name, [*this, &warnings] { return paint(true, warnings); }, image::Wrap::clamp};
    }
    return whole;
}

}  // namespace dh::source::playermodel
