#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

struct FaceGroup {
    std::string mesh;
    /// The name of the one that it reflects, or empty.
    std::string probe;
};

/// Adds the meshes that `group_of` names, with a primitive for each material and probe, and gives them by name.
[[nodiscard]] std::map<std::string, scene::MeshId> mesh_faces(
    const MapContext& context, const std::function<FaceGroup(const PlacedFace&)>& group_of);

}  // namespace dh::source
