#pragma once

#include "core/voxels/build.hpp"

namespace dh::voxels {

struct Lamp {
    /// In fine steps.
    Index3 place{0};
    std::uint32_t kind = 0;
};

/// In the open, at or beside the blocks that shine. Those that are close together become one, until `most` are left.
[[nodiscard]] std::vector<Lamp> place_lamps(const Build& build, std::size_t most);

}  // namespace dh::voxels
