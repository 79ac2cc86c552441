#pragma once

#include "core/level/reading.hpp"

namespace dh::gltf {

/// Its meshes, as surfaces.
void read_level(level::Reading& reading);

}  // namespace dh::gltf
