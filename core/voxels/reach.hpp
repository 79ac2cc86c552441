#pragma once

#include <glm/vec2.hpp>

#include "core/voxels/build.hpp"

/// Where a player of a build can go, and what is put there for them.
namespace dh::voxels {

struct Reach {
    /// Marks the cells of the main floor that a player can stand in. It is one higher than the build.
    Grid floor;
    std::uint64_t filled_cells = 0;
};

/// Also fills with rock the hollows that can neither be entered nor seen into.
[[nodiscard]] Reach settle(Build& build, const std::stop_token& stop);

struct Spawn {
    /// At its feet, in fine steps.
    Index3 place{0};
    /// What it looks toward.
    glm::vec3 way{1, 0, 0};
};

/// Two teams of up to `count` that face each other. `player` is a player's width and height in blocks.
[[nodiscard]] std::array<std::vector<Spawn>, 2> place_teams(const Build& build, const Grid& floor, std::size_t count,
                                                            glm::vec2 player);

struct Lamp {
    /// In fine steps.
    Index3 place{0};
    std::uint32_t kind = 0;
};

/// In the open, at or beside the blocks that shine. Those that are close together become one, until `most` are left.
[[nodiscard]] std::vector<Lamp> place_lamps(const Build& build, std::size_t most);

}  // namespace dh::voxels
