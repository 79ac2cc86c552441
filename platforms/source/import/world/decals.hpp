#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// Each of these is cut from the triangles that it lies on, so it has their light.
void import_overlays(const MapContext& context, Counts& counts);
void import_decals(const MapContext& context, Counts& counts);

}  // namespace dh::source
