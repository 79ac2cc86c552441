#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// With a camera at the first, and the map's thumbnail.
[[nodiscard]] std::string import_spawns(const MapContext& context, Counts& counts);

}  // namespace dh::source
