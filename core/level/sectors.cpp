#include "core/level/sectors.hpp"

#include <algorithm>

#include "core/geometry/clip.hpp"

namespace dh::level {

namespace {

using Wall = Sector::Wall;

float x_at(const Wall& wall, float y) {
    return glm::mix(wall.from.x, wall.to.x, (y - wall.from.y) / (wall.to.y - wall.from.y));
}

Vec4 plane_of(const Wall& wall) {
    return plane_through({wall.to, 0}, {wall.from, 0}, {wall.from, 1});
}

void add_trapezoid(Level& level, const Sector& sector, const Wall& left, const Wall& right, float south, float north) {
    const auto& [floor, ceiling] = std::tie(sector.floor, sector.ceiling);
    auto solid =
        solid_behind(std::array<Side, 6>{{{{floor.slope.x, floor.slope.y, -1, -floor.slope.z}, floor.material},
                                          {{-ceiling.slope.x, -ceiling.slope.y, 1, ceiling.slope.z}, ceiling.material},
                                          {plane_of(left), Level::hidden_material},
                                          {plane_of(right), Level::hidden_material},
                                          {{0, -1, 0, -south}, Level::hidden_material},
                                          {{0, 1, 0, north}, Level::hidden_material}}});
    if (!solid) return;
    solid->is_carved = true;
    level.solids.push_back(std::move(*solid));
}

/// Cuts it at the height of each corner. A wall that runs north has the sector to its east, so a sector that is not
/// closed still gets what lies between its walls.
void carve(Level& level, const Sector& sector) {
    std::vector<float> heights;
    for (const auto& wall : sector.walls) heights.insert(heights.end(), {wall.from.y, wall.to.y});
    std::ranges::sort(heights);
    heights.erase(std::ranges::unique(heights).begin(), heights.end());
    using Pair = std::pair<const Wall*, const Wall*>;
    std::map<Pair, float> open_since;
    for (std::size_t band = 0; band < heights.size(); ++band) {
        const float south = heights[band];
        const float middle = band + 1 < heights.size() ? (south + heights[band + 1]) / 2 : south + 1;
        std::vector<const Wall*> crossing;
        for (const auto& wall : sector.walls) {
            if ((wall.from.y < middle) != (wall.to.y < middle)) crossing.push_back(&wall);
        }
        std::ranges::stable_sort(
            crossing, {}, [&](const Wall* wall) { return std::pair{x_at(*wall, middle), wall->from.y < middle}; });
        std::map<Pair, float> going_on;
        for (std::size_t next = 1; next < crossing.size(); ++next) {
            const Pair pair{crossing[next - 1], crossing[next]};
            if (pair.first->from.y > middle || pair.second->from.y < middle) continue;
            const auto earlier = open_since.extract(pair);
            going_on[pair] = earlier ? earlier.mapped() : south;
        }
        for (const auto& [pair, since] : open_since)
            add_trapezoid(level, sector, *pair.first, *pair.second, since, south);
        open_since = std::move(going_on);
    }
}

/// The part of a wall that is above `low` and below `high`, and within its own sector.
void add_wall(Level& level, const Sector& sector, const Wall& wall, const Sector::Plane& low, const Sector::Plane& high,
              MaterialId material) {
    const float bottom = std::min(sector.floor.at(wall.from), sector.floor.at(wall.to));
    const float top = std::max(sector.ceiling.at(wall.from), sector.ceiling.at(wall.to));
    if (top <= bottom) return;
    Polygon corners{{wall.from, bottom}, {wall.to, bottom}, {wall.to, top}, {wall.from, top}};
    for (const auto* plane : {&low, &sector.floor})
        geometry::clip(corners, [&](Vec3 corner) { return plane->at(corner) - corner.z; });
    for (const auto* plane : {&high, &sector.ceiling})
        geometry::clip(corners, [&](Vec3 corner) { return corner.z - plane->at(corner); });
    if (corners.size() >= 3) level.surfaces.push_back({std::move(corners), material, Surface::Role::barrier});
}

/// Up to the lowest ceiling beside it, as Doom's go.
void open_door(Sector& door, std::span<const Sector> sectors) {
    std::optional<float> lowest;
    for (const auto& wall : door.walls) {
        if (!wall.neighbour) continue;
        const float height = sectors[*wall.neighbour].ceiling.at(wall.from);
        if (height > door.floor.at(wall.from)) lowest = std::min(lowest.value_or(height), height);
    }
    if (lowest) door.ceiling.slope = {0, 0, *lowest};
}

}  // namespace

void add_sectors(Level& level, std::vector<Sector> sectors, bool keeps_doors) {
    level.rock = Rock{};
    const auto is_sky = [&](const Sector& sector) {
        return level.materials[sector.ceiling.material].substance == Substance::sky;
    };
    for (auto& sector : sectors) {
        if (sector.is_door && !keeps_doors) open_door(sector, sectors);
    }
    for (const auto& sector : sectors) {
        carve(level, sector);
        for (const auto& wall : sector.walls) {
            if (!wall.neighbour) {
                add_wall(level, sector, wall, sector.floor, sector.ceiling, wall.lower);
                continue;
            }
            const auto& other = sectors[*wall.neighbour];
            add_wall(level, sector, wall, sector.floor, other.floor, wall.lower);
            // Between two skies there is only sky.
            add_wall(level, sector, wall, other.ceiling, sector.ceiling,
                     is_sky(sector) && is_sky(other) ? sector.ceiling.material : wall.upper);
        }
    }
}

}  // namespace dh::level
