#pragma once

#include <optional>
#include <vector>

#include "platforms/source/import/materials/material_library.hpp"
#include "platforms/source/import/placed_faces.hpp"

namespace dh::source {

/// How the faces of one texdata entry are drawn.
struct MaterialSlot {
    /// Nothing for faces that are not.
    std::optional<scene::MaterialId> material;
    /// The texels that span the material once.
    Vec2 mapping_size{1};
};

/// Adds the materials of `faces` to the library, and gives a slot for each texdata entry.
[[nodiscard]] std::vector<MaterialSlot> import_map_materials(const bsp::Surfaces& surfaces,
                                                             std::span<const PlacedFace> faces,
                                                             const archive::FileStack& files, MaterialLibrary& library,
                                                             Progress& progress);

}  // namespace dh::source
