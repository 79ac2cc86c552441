#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/voxels/grid.hpp"

/// A build of blocks, as shapes: what is needed to make brushes or a mesh of it.
namespace dh::voxels {

/// Shapes are measured in this many steps to a block.
constexpr int fine = 32;

struct Cuboid {
    Index3 lower{0};
    /// One past its last.
    Index3 upper{0};

    [[nodiscard]] Index3 size() const { return upper - lower; }
    [[nodiscard]] Cuboid moved(Index3 by) const { return {lower + by, upper + by}; }
    [[nodiscard]] bool holds(Index3 point) const {
        return glm::all(glm::lessThanEqual(lower, point)) && glm::all(glm::lessThan(point, upper));
    }
    bool operator==(const Cuboid&) const = default;
};

constexpr Cuboid whole_block{Index3{0}, Index3{fine}};

struct Hinge {
    /// Its Y means nothing.
    Index3 place{0};
    /// The way that the door swings from where it stands, seen from above.
    bool is_clockwise = false;
};

struct BlockKind {
    enum class Role : std::uint8_t { opaque, clear, ladder, door, water };

    std::string name;
    /// The whole block that it is made of: planks, for wooden stairs.
    std::string base;
    std::map<std::string, std::string> properties;
    std::vector<Cuboid> boxes;
    Role role = Role::opaque;
    bool is_wet = false;
    /// Only a door's lower half has one.
    std::optional<Hinge> hinge;
    /// The axis that its top and bottom are on, as for a log.
    int axis = 1;
    /// From 0 to 15.
    int light = 0;
    /// sRGB.
    std::uint32_t color = 0;
    std::uint64_t count = 0;

    /// A bit for each eighth that it fills: 1 for east, 2 for south and 4 for up. 0 if it is not made of eighths.
    [[nodiscard]] std::uint8_t eighths() const;
    [[nodiscard]] bool is_whole() const { return boxes.size() == 1 && boxes[0] == whole_block; }
    [[nodiscard]] bool is_wall() const { return role == Role::opaque && is_whole(); }
};

struct Build {
    /// Of places among the kinds, whose first is air.
    Grid cells;
    std::vector<BlockKind> kinds;
    /// These two are among the kinds, whether or not a cell has them.
    std::uint32_t water = 0;
    std::uint32_t rock = 0;
    /// Where its maker stood.
    std::optional<Index3> start;

    [[nodiscard]] const BlockKind& at(Index3 cell) const { return kinds[cells.at(cell)]; }
};

struct Filling {
    std::uint8_t eighths = 0;
    std::uint32_t value = 0;
};

/// Twice as fine. Each kind has its value in its eighths, and 0 in the others.
[[nodiscard]] Grid in_eighths(const Grid& cells, std::span<const Filling> fillings, const std::stop_token& stop);

/// A material's number for each side: west, east, below, above, north and south.
using Look = std::array<std::uint16_t, 6>;

[[nodiscard]] inline Index3 toward(std::size_t side) {
    Index3 step{0};
    step[static_cast<int>(side / 2)] = side % 2 == 0 ? -1 : 1;
    return step;
}

}  // namespace dh::voxels
