#pragma once

#include "core/base/bytes.hpp"
#include "core/voxels/mesh.hpp"

namespace dh::gltf {

/// A block is a metre.
[[nodiscard]] Buffer write_block_glb(std::span<const voxels::MeshPart> parts, std::string_view name);

}  // namespace dh::gltf
