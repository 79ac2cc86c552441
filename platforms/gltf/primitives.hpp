#pragma once

#include "core/scene/mesh.hpp"
#include "platforms/gltf/glb_builder.hpp"

namespace dh::gltf {

/// What a primitive needs to be moved by bones and by morph targets.
struct Deformation {
    bool joints = false;
    bool morphs = false;
};

/// Adds its data. What it gives has no material yet, so any number of meshes may share it.
[[nodiscard]] Json add_primitive(GlbBuilder& glb, const scene::Primitive& primitive, Deformation deformation = {});

/// A material that is only a name, for a pallet to bind.
void add_slot(GlbBuilder& glb, const std::string& name);

}  // namespace dh::gltf
