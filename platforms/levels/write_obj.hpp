#pragma once

#include "core/voxels/mesh.hpp"

namespace dh::levels {

/// With Y up and `scale` units to a block. `library` is the name of its MTL file.
[[nodiscard]] std::string write_obj(std::span<const voxels::MeshPart> parts, double scale, std::string_view library);
[[nodiscard]] std::string write_mtl(std::span<const voxels::MeshPart> parts);

}  // namespace dh::levels
