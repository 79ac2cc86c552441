#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// Of the world's brushes and displacements, and of brush entities.
[[nodiscard]] std::string import_collision(const MapContext& context, Counts& counts);

}  // namespace dh::source
