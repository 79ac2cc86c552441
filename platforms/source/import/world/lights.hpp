#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// The lamps that the light compiler lists, and the sun.
[[nodiscard]] std::string import_lights(const MapContext& context, Counts& counts);

}  // namespace dh::source
