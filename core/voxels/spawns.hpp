#pragma once

#include <glm/vec2.hpp>

#include "core/voxels/build.hpp"

namespace dh::voxels {

struct Spawn {
    /// At its feet, in fine steps.
    Index3 place{0};
    /// What it looks toward.
    glm::vec3 way{1, 0, 0};
};

/// Two teams of up to `count` that face each other. `player` is a player's width and height in blocks.
[[nodiscard]] std::array<std::vector<Spawn>, 2> place_teams(const Build& build, const Grid& floor, std::size_t count,
                                                            glm::vec2 player);

}  // namespace dh::voxels
