#pragma once

#include "core/voxels/brushes.hpp"

namespace dh::voxels {

/// What fills a cell of a `Mass`.
struct Stuff {
    Look look{};
    BlockKind::Role role = BlockKind::Role::opaque;

    [[nodiscard]] bool is_opaque() const { return role == BlockKind::Role::opaque; }
    auto operator<=>(const Stuff&) const = default;
};

/// Cells that are either empty or filled.
struct Mass {
    static constexpr int side_bits = 6;

    /// A place among the stuffs, above a bit for each side that can be seen.
    Grid cells;
    /// The first is for empty cells.
    std::vector<Stuff> stuffs;
    /// Fine steps to a cell.
    int step = fine;
};

/// Boxes that hold every filled cell and no other. Hidden faces do not count, so a box can hold several stuffs, as long
/// as each of its sides shows one material.
[[nodiscard]] std::vector<Brush> cover(const Mass& mass, const std::stop_token& stop);

}  // namespace dh::voxels
