#pragma once

#include "core/base/json_fwd.hpp"
#include "core/scene/scene.hpp"

/// Parts of a scene as JSON, the same in a GLB and in a pallet.
namespace dh::gltf {

[[nodiscard]] Json vector_json(Vec3 vector);
[[nodiscard]] Json vector_json(Vec4 vector);
/// `[x, y, z, w]`
[[nodiscard]] Json rotation_json(glm::quat rotation);
/// An object of strings. A key that repeats has an array of its values, in order.
[[nodiscard]] Json entity_json(const scene::EntityKeys& keys);

}  // namespace dh::gltf
