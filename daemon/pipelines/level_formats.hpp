#pragma once

#include "core/level/reading.hpp"

namespace dh::daemon::pipelines {

/// Knows a format by its content. From a pk3 or zip it takes the map that was picked.
void read_level(level::Reading& reading);

}  // namespace dh::daemon::pipelines
