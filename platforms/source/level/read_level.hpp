#pragma once

#include "core/level/reading.hpp"

/// Source's maps as solids and surfaces.
namespace dh::source {

void read_vmf_level(level::Reading& reading);
void read_bsp_level(level::Reading& reading);

}  // namespace dh::source
