#include <algorithm>
#include <utility>

#include "core/avatar/edit.hpp"
#include "core/image/channels.hpp"

namespace dh::avatar {

namespace {

/// A colour takes a whole compressed block, so that it stays exact. There is room for all that a block can hold.
constexpr std::size_t swatch_side = 4;
constexpr std::size_t swatches_a_row = 256;

std::size_t swatch_of(Vec3 light) {
    const auto pixel = image::light_pixel(light);
    return std::size_t{pixel.r} >> 3 << 11 | std::size_t{pixel.g} >> 2 << 5 | std::size_t{pixel.b} >> 3;
}

image::Bitmap all_swatches() {
    constexpr auto side = swatch_side * swatches_a_row;
    return image::render(image::painted({side, side}, [](std::size_t x, std::size_t y) {
        const auto swatch = y / swatch_side * swatches_a_row + x / swatch_side;
        return image::data_pixel(Vec3{swatch >> 11, swatch >> 5 & 63, swatch & 31} / Vec3{31, 63, 31});
    }));
}

/// Each triangle gets corners of its own.
void point_at_swatches(Part& part) {
    std::vector<Vertex> corners;
    std::vector<std::vector<std::uint32_t>> copies(part.vertices.size());
    for (auto rest = std::span{part.triangles}; !rest.empty(); rest = rest.subspan(3)) {
        const auto swatch = swatch_of((part.colors[rest[0]] + part.colors[rest[1]] + part.colors[rest[2]]) / 3.0F);
        for (auto& corner : rest.first(3)) {
            corners.emplace_back(part.vertices[corner]).uv =
                (Vec2{swatch % swatches_a_row, swatch / swatches_a_row} + 0.5F) / float{swatches_a_row};
            corner = copies[corner].emplace_back(corners.size() - 1);
        }
    }
    part.vertices = std::move(corners);
    part.colors.clear();
    for (auto& shape : part.shapes) {
        for (const auto& delta : std::exchange(shape, {})) {
            for (const auto copy : copies[delta.vertex]) shape.emplace_back(delta).vertex = copy;
        }
    }
}

}  // namespace

void paint_vertex_colors(Avatar& avatar) {
    for (auto& mesh : avatar.meshes) {
        for (auto& part : mesh.parts) {
            auto material = avatar.materials[part.material];
            if (material.color || material.normal || material.emission_map ||
                std::ranges::all_of(part.colors, [](Vec3 color) { return color == Vec3{1}; }))
                continue;
            point_at_swatches(part);
            // Smaller mips would mix the swatches, but a triangle that covers one point never reaches those.
            material.color = {"vertex colours", all_swatches};
            part.material = avatar.materials.size();
            avatar.materials.push_back(std::move(material));
        }
    }
}

}  // namespace dh::avatar
