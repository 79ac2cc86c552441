#pragma once

#include "core/voxels/grid.hpp"

namespace dh::voxels {

/// Leads to a cell in another row, and to those up to `reach` from it along X.
struct Link {
    int y = 0;
    int z = 0;
    int reach = 0;
};

struct Region {
    std::uint64_t cells = 0;
    Index3 first{0};
    bool touches_edge = false;
};

struct Regions {
    /// Of places in the list, or 0.
    Grid numbers;
    /// The first stands for the cells that are in none.
    std::vector<Region> list;
};

/// The cells of `marks` that are not 0, by what they are connected to: along X, and by `links` either way.
[[nodiscard]] Regions find_regions(const Grid& marks, std::span<const Link> links, const std::stop_token& stop);

}  // namespace dh::voxels
