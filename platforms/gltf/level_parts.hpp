#pragma once

#include "platforms/gltf/materials.hpp"

namespace dh::gltf {

/// Adds what a level has besides its meshes and models. The GLB's first nodes are the scene's. Gives the roots.
[[nodiscard]] std::vector<std::size_t> add_level_parts(GlbBuilder& glb, MaterialTable& materials,
                                                       const scene::Scene& scene);

}  // namespace dh::gltf
