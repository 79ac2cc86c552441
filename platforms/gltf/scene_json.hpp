#pragma once

#include "core/base/json_fwd.hpp"
#include "core/scene/scene.hpp"

/// Parts of a scene as JSON, the same in a GLB and in a pallet.
namespace dh::gltf {

[[nodiscard]] Json vector_json(Vec2 vector);
[[nodiscard]] Json vector_json(Vec3 vector);
[[nodiscard]] Json vector_json(Vec4 vector);
/// `[x, y, z, w]`
[[nodiscard]] Json rotation_json(Quat rotation);
/// A glTF node, which states only what is not the default.
[[nodiscard]] Json node_json(std::string_view name, const Transform& transform);
[[nodiscard]] Json fade_json(scene::Fade fade);
/// An object of strings. A key that repeats has an array of its values, in order.
[[nodiscard]] Json entity_json(const scene::EntityKeys& keys);

[[nodiscard]] Json fog_json(const scene::Fog& fog);
[[nodiscard]] Json spawn_json(scene::Spawn spawn);

}  // namespace dh::gltf
