#pragma once

#include <bit>

#include "core/level/level.hpp"
#include "core/voxels/grid.hpp"

namespace dh::voxels {

/// What a level has in one cell. Empty is 0.
struct Cell {
    enum class Liquid : std::uint8_t { none, water, lava };

    /// Its eighths that are solid. An eighth's bit has 1 for east, 2 for south and 4 for up.
    std::uint8_t solid = 0;
    Liquid liquid = Liquid::none;
    level::MaterialId material = 0;

    [[nodiscard]] static Cell of(std::uint32_t value) { return std::bit_cast<Cell>(value); }
    [[nodiscard]] std::uint32_t value() const {
        return std::bit_cast<std::uint32_t>(solid == 0 ? Cell{0, liquid} : *this);
    }
};

/// Where a grid lies in a level.
struct Placement {
    /// The level's units to a cell.
    double scale = 1;
    /// Of the grid's first corner, in cells from the level's origin.
    glm::dvec3 corner{0};
    /// As doubles, since it may be far too large to make.
    glm::dvec3 size{0};

    /// In cells. The level's Y is north.
    [[nodiscard]] glm::dvec3 place(Vec3 point) const { return glm::dvec3{point.x, point.z, -point.y} / scale - corner; }
    [[nodiscard]] double cells() const { return size.x * size.y * size.z; }
};

/// Around all that the level has within `region`, on the lines that most of its walls are on. Nothing if it has
/// nothing.
[[nodiscard]] std::optional<Placement> place_grid(const level::Level& level, double scale,
                                                  const std::optional<Box>& region);

/// Of `Cell`s. Nothing that the level closes off is open in it.
[[nodiscard]] Grid voxelize(const level::Level& level, const Placement& placement, const std::stop_token& stop);

/// Takes away half a cell of wall wherever a whole one stands behind it, so that doorways keep their width.
[[nodiscard]] Grid widen_openings(const Grid& cells, const std::stop_token& stop);
/// Keeps the rock within `shell` steps of a cell that is not full, and none that stands for sky.
[[nodiscard]] Grid trim_rock(const Grid& cells, const level::Level& level, int shell, const std::stop_token& stop);

}  // namespace dh::voxels
