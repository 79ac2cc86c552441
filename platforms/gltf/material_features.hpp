#pragma once

#include <functional>

#include "core/base/json_fwd.hpp"
#include "core/scene/material.hpp"

/// What a material has that glTF has no words for, in DigitalHeaven's: the same in a `.dh-mat` and in a GLB's extras.
namespace dh::gltf {

/// A barcode, or a texture's index.
using ReferToTexture = std::function<Json(scene::TextureId)>;

/// As DigitalHeaven writes every colour.
[[nodiscard]] Json srgb_json(Vec3 linear);
/// `uvScale`, `uvRotation` and `uvOffset`, where they do something.
void add_uv_transform(Json& json, const scene::UvTransform& uv);

/// An object, which may be empty.
[[nodiscard]] Json features_json(const scene::Material& material, const ReferToTexture& refer);

}  // namespace dh::gltf
