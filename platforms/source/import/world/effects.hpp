#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// Overlays, decals, detail sprites, glows, beams and ropes.
[[nodiscard]] std::string import_effects(const MapContext& context, Counts& counts);

}  // namespace dh::source
