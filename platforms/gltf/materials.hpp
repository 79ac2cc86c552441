#pragma once

#include <span>

#include "core/scene/scene.hpp"
#include "platforms/gltf/glb_builder.hpp"

namespace dh::gltf {

/// The light that a GLB's 8-bit lightmap shows as white. Source's own LDR lightmaps end about there.
constexpr float lightmap_white = 4;

/// Adds the scene's materials in order, with `pngs` as its textures and `lightmap_png` when it has a lightmap.
void add_materials(GlbBuilder& glb, const scene::Scene& scene, std::span<const Buffer> pngs, Bytes lightmap_png);

}  // namespace dh::gltf
