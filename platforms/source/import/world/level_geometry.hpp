#pragma once

#include "platforms/source/import/world/reflections.hpp"

namespace dh::source {

/// Meshes the faces, and gives the scene the entities' nodes, the 3D skybox's part of the world, and the water.
[[nodiscard]] std::string import_geometry(const MapContext& context, std::span<EntityNode> nodes,
                                          const Cubemaps& cubemaps, Counts& counts, Counts& water_counts);

}  // namespace dh::source
