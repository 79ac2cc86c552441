#pragma once

#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"

namespace dh::gltf {

/// Every mesh, in the scene's order, and the nodes that draw one. Materials are only names, for a pallet to bind.
[[nodiscard]] Buffer geometry_glb(const scene::Scene& scene);

struct EncodedTextures {
    std::vector<Buffer> pngs;  ///< One for each of the scene's textures.
    Buffer lightmap_png;
};

[[nodiscard]] EncodedTextures encode_textures(const scene::Scene& scene, Progress& progress);

/// The whole scene, needing no other file. A node that starts hidden has no mesh, as glTF cannot hide one.
[[nodiscard]] Buffer complete_glb(const scene::Scene& scene, const EncodedTextures& textures);

}  // namespace dh::gltf
