#pragma once

#include "core/voxels/build.hpp"

namespace dh::voxels {

constexpr std::uint8_t all_sides = 0x3f;

struct Brush {
    /// In fine steps.
    Cuboid box;
    Look look{};
    /// A bit for each side that can be seen.
    std::uint8_t shown = all_sides;
    BlockKind::Role role = BlockKind::Role::opaque;
};

struct Door {
    std::vector<Brush> leaves;
    Hinge hinge;
};

struct Brushwork {
    std::vector<Brush> fixed;
    std::vector<Door> doors;
};

/// As few boxes as can be found quickly. Opaque ones may overlap, and then agree wherever they can be seen. `looks` has
/// one for each kind.
[[nodiscard]] Brushwork make_brushes(const Build& build, std::span<const Look> looks, const std::stop_token& stop);

/// Only what can be seen, each part once. Most are flat, and show one side.
[[nodiscard]] std::vector<Brush> make_skin(const Build& build, std::span<const Look> looks,
                                           const std::stop_token& stop);

}  // namespace dh::voxels
