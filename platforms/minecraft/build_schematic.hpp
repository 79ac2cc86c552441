#pragma once

#include "core/voxels/voxelize.hpp"
#include "platforms/minecraft/palette.hpp"

namespace dh::minecraft {

struct BuildOptions {
    bool has_shapes = true;
    bool is_mirrored = false;
    /// In cells, before any mirroring.
    std::vector<glm::dvec3> lights;
    std::optional<glm::dvec3> start;
    /// Hears of a material whose slab or stair had to be a whole block.
    std::function<void(level::MaterialId)> on_flattened = [](level::MaterialId) {};
};

/// From a grid of `voxels::Cell`s, and the blocks of their materials.
[[nodiscard]] Schematic build_schematic(const voxels::Grid& cells, std::span<const BlockChoice> choices,
                                        const BuildOptions& options, const std::stop_token& stop);

}  // namespace dh::minecraft
