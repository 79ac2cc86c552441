#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// The fog, and where the 3D skybox is seen from.
void import_fog_and_backdrop(const MapContext& context);

}  // namespace dh::source
