#pragma once

#include "platforms/minecraft/schematic.hpp"

namespace dh::minecraft {

/// Its shape as it is seen. One that is not known is a whole block, unless its name says otherwise.
[[nodiscard]] voxels::BlockKind kind_of(const BlockState& given);

/// With `--mirror`, `--water`, `--slabs` and `--stairs` applied.
[[nodiscard]] voxels::Build build_of(const Schematic& schematic, const protocol::ConvertOptions& options,
                                     const std::stop_token& stop);

}  // namespace dh::minecraft
