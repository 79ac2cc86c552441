#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// Two tables over the world's leaves. Either gives the scene its partition.
[[nodiscard]] std::string import_probe_group(const MapContext& context, Counts& counts);
[[nodiscard]] std::string import_visibility(const MapContext& context, Counts& counts);

}  // namespace dh::source
