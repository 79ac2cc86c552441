#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// The 2D sky, the fog, and where the 3D skybox is seen from.
[[nodiscard]] std::string import_sky(const MapContext& context, Counts& counts);

}  // namespace dh::source
