#pragma once

#include <map>
#include <span>

#include "platforms/source/import/map_materials.hpp"

namespace dh::source {

/// Adds a mesh to `scene` for each model that draws something, with a primitive for each of its materials, and says
/// which model became which. Every face in `faces` has a material.
[[nodiscard]] std::map<std::size_t, scene::MeshId> mesh_models(const bsp::Surfaces& surfaces,
                                                               std::span<const PlacedFace> faces,
                                                               std::span<const MaterialSlot> slots, scene::Scene& scene,
                                                               Progress& progress);

}  // namespace dh::source
