#include "core/voxels/mesh.hpp"

namespace dh::voxels {

std::array<Index3, 2> texture_axes(std::size_t side) {
    constexpr std::array<std::array<std::size_t, 2>, 6> ways{{{5, 2}, {4, 2}, {1, 4}, {1, 5}, {0, 2}, {1, 2}}};
    return {toward(ways[side][0]), toward(ways[side][1])};
}

std::array<Index3, 4> corners_of(const Cuboid& box, std::size_t side) {
    const auto [right, down] = texture_axes(side);
    const auto corner = [&](Index3 way) {
        return glm::mix(box.lower, box.upper, glm::greaterThan(way + toward(side), Index3{0}));
    };
    return {corner(-right - down), corner(down - right), corner(down + right), corner(right - down)};
}

void add_quads(std::span<MeshPart> parts, std::span<const Brush> skin, Index3 centre) {
    for (const auto& brush : skin) {
        for (std::size_t side = 0; side < 6; ++side) {
            if ((brush.shown >> side & 1) == 0) continue;
            auto& part = parts[brush.look[side]];
            const auto [right, down] = texture_axes(side);
            for (const auto corner : corners_of(brush.box, side)) {
                const auto place = part.positions.emplace_back(Vec3{corner - centre * fine} / float{fine});
                part.normals.emplace_back(toward(side));
                part.uvs.emplace_back(glm::dot(place, Vec3{right}), glm::dot(place, Vec3{down}));
            }
        }
    }
}

}  // namespace dh::voxels
