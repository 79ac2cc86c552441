#pragma once

#include "core/level/level.hpp"

namespace dh::level {

/// A room with upright walls, as Doom and Build have them.
struct Sector {
    /// Its height at a place is `dot(slope, {x, y, 1})`.
    struct Plane {
        Vec3 slope{0};
        MaterialId material = Level::hidden_material;

        [[nodiscard]] float at(Vec2 place) const { return glm::dot(slope, Vec3{place, 1}); }
    };

    /// The sector is on its right.
    struct Wall {
        Vec2 from{0};
        Vec2 to{0};
        std::optional<std::size_t> neighbour;
        /// Without a neighbour the whole wall has the lower.
        MaterialId lower = Level::hidden_material;
        MaterialId upper = Level::hidden_material;
    };

    Plane floor;
    Plane ceiling;
    std::vector<Wall> walls;
    /// It is shut now, and the game opens it.
    bool is_door = false;
};

/// Carves them from rock, with their doors open unless `keeps_doors`.
void add_sectors(Level& level, std::vector<Sector> sectors, bool keeps_doors);

}  // namespace dh::level
