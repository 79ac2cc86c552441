#pragma once

#include <optional>
#include <vector>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"
#include "platforms/source/import/placed_faces.hpp"

namespace dh::source {

/// How the faces of one texdata entry are drawn.
struct MaterialSlot {
    /// Nothing for faces that are not.
    std::optional<scene::MaterialId> material;
    /// The texels that span the material once.
    Vec2 mapping_size{1};
};

struct MapMaterials {
    std::vector<MaterialSlot> slots;  ///< One for each texdata entry.
    std::size_t missing = 0;
};

/// Adds the materials of `faces`, and their textures, to `scene`. No pixel is decoded.
[[nodiscard]] MapMaterials import_map_materials(const bsp::Surfaces& surfaces, std::span<const PlacedFace> faces,
                                                const archive::FileStack& files, scene::Scene& scene,
                                                Progress& progress);

}  // namespace dh::source
