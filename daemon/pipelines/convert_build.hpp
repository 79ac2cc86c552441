#pragma once

#include "daemon/pipelines/level_files.hpp"
#include "protocol/convert.hpp"

namespace dh::daemon::pipelines {

/// Whether the input is Minecraft's: a schematic or a world.
[[nodiscard]] bool is_build(const Path& input);

/// To a VMF, a GLB or another schematic.
[[nodiscard]] protocol::ConvertResult convert_build(LevelFiles& files);

[[nodiscard]] protocol::ConvertResult dump_materials(LevelFiles& files);

}  // namespace dh::daemon::pipelines
