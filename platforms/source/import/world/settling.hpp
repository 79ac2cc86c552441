#pragma once

#include "platforms/source/import/map_props.hpp"

namespace dh::source {

/// Lowers the physics props that the game drops as the map starts. All colliders are in place.
void settle_props(const MapContext& context, MapProps& props, Counts& counts);

}  // namespace dh::source
