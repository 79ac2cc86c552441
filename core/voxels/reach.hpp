#pragma once

#include "core/voxels/build.hpp"

/// Where a player of a build can go.
namespace dh::voxels {

struct Reach {
    /// Marks the cells of the main floor that a player can stand in. It is one higher than the build.
    Grid floor;
    std::uint64_t filled_cells = 0;
};

/// Also fills with rock the hollows that can neither be entered nor seen into.
[[nodiscard]] Reach settle(Build& build, const std::stop_token& stop);

}  // namespace dh::voxels
