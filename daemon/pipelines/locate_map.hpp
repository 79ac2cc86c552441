#pragma once

#include "platforms/source/import/map_import.hpp"

namespace dh::daemon::pipelines {

/// Finds the map that `options` names, and mounts the content behind it.
[[nodiscard]] source::LocatedMap locate_map(const protocol::ImportMapOptions& options);

}  // namespace dh::daemon::pipelines
