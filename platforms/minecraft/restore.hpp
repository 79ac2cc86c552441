#pragma once

#include "core/level/source.hpp"
#include "platforms/minecraft/palette.hpp"

namespace dh::minecraft {

/// The build that a level was made from. Where the level has been edited since, the blocks are those of its solids.
[[nodiscard]] Schematic restore_build(level::Level level, const level::Source& source,
                                      std::span<const BlockChoice> choices, const std::stop_token& stop);

}  // namespace dh::minecraft
