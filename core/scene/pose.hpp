#pragma once

#include "core/scene/model.hpp"

namespace dh::scene {

/// Moves the vertices to where the rest pose puts them, and binds them there.
void bake_rest_pose(ModelData& model);

/// Does so where no clip would show a difference, which is when each vertex follows one bone. The bone of a model
/// with only one then has no transform at rest, so that its meshes can simply hang from it.
void bake_rest_pose_if_rigid(ModelData& model);

}  // namespace dh::scene
