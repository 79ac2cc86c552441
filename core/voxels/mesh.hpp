#pragma once

#include "core/geometry/math.hpp"
#include "core/voxels/brushes.hpp"

namespace dh::voxels {

/// What is drawn in one material: quads, counter-clockwise, in blocks, with Y up. A texture is one block wide.
struct MeshPart {
    std::string name;
    /// sRGB.
    std::uint32_t color = 0;
    bool is_clear = false;
    /// A PNG, or empty.
    std::string texture;

    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    /// From a texture's top left corner.
    std::vector<Vec2> uvs;
};

/// The ways in which a texture runs right and down on a side, seen from outside.
[[nodiscard]] std::array<Index3, 2> texture_axes(std::size_t side);

/// Counter-clockwise, seen from outside.
[[nodiscard]] std::array<Index3, 4> corners_of(const Cuboid& box, std::size_t side);

/// `parts` has one for each material. `centre` goes to the origin.
void add_quads(std::span<MeshPart> parts, std::span<const Brush> skin, Index3 centre);

}  // namespace dh::voxels
