#pragma once

#include "platforms/source/import/map_props.hpp"

namespace dh::source {

/// As the game's traces for a player meet each of them. `cases` counts by class, `solid` and outcome.
void add_prop_colliders(scene::Scene& scene, const MapProps& props, Counts& counts, Counts& cases);

}  // namespace dh::source
