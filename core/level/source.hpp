#pragma once

#include "core/archive/blob.hpp"
#include "core/level/level.hpp"

namespace dh::level {

/// The build of blocks that a level was made from.
struct Source {
    archive::Blob schematic;
    /// Units to a block, and the corner of a block that lies at the origin.
    double scale = 32;
    glm::ivec3 centre{0};
    bool is_mirrored = false;
    /// The level's, before anyone edited it.
    std::vector<Solid> solids;
    /// The block that a material stood for most.
    std::map<std::string, std::string> blocks;
};

}  // namespace dh::level
