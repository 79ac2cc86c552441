#include "core/voxels/spawns.hpp"

#include <glm/geometric.hpp>

#include "core/voxels/marks.hpp"

namespace dh::voxels {

namespace {

class TeamPlacer {
public:
    TeamPlacer(const Build& build, const Grid& floor, glm::vec2 player)
        : build_(build),
          // A player who touches a wall is stuck in it.
          width_(static_cast<int>(std::floor(player.x + 1.04F))),
          height_(static_cast<int>(std::ceil(player.y + 0.4F))) {
        constexpr double enough = 20'000;
        double area = 0;
        floor.for_each_run(0, floor.cells(), [&](std::uint32_t mark, std::uint64_t length) {
            area += static_cast<double>(mark * length);
        });
        for_each_marked(floor, 1 + static_cast<int>(std::sqrt(area / enough)),
                        [&](Index3 cell) { spots_.push_back(cell); });
    }

    std::array<std::vector<Spawn>, 2> place(std::size_t count) && {
        std::array<std::vector<Spawn>, 2> teams;
        if (count == 0) return teams;
        if (spots_.empty()) spots_.push_back(build_.cells.size() / 2);
        const int axis = at_share(0, 0.95) - at_share(0, 0.05) >= at_share(2, 0.95) - at_share(2, 0.05) ? 0 : 2;
        std::array<std::vector<Index3>, 2> nearest;
        for (std::size_t team = 0; team < 2; ++team) {
            Index3 base{at_share(0, 0.5), at_share(1, 0.5), at_share(2, 0.5)};
            base[axis] = at_share(axis, team == 0 ? 0.08 : 0.92);
            nearest[team] = spots_;
            std::ranges::stable_sort(nearest[team], std::greater{}, [&](Index3 spot) {
                const auto away = glm::vec3{spot - base} * glm::vec3{1, 2, 1};
                return glm::dot(away, away);
            });
        }
        // In turn, so that they share a small floor.
        for (std::size_t turn = 0; turn < 2 * count; ++turn) {
            if (const auto place = take_from(nearest[turn % 2])) teams[turn % 2].push_back({*place});
        }
        for (std::size_t team = 0; team < 2; ++team) {
            if (teams[team].empty()) teams[team].push_back({drop_near(spots_[team * (spots_.size() - 1)])});
        }
        for (std::size_t team = 0; team < 2; ++team) {
            glm::vec3 others{0};
            for (const auto& other : teams[1 - team])
                others += glm::vec3{other.place} / static_cast<float>(teams[1 - team].size());
            for (auto& spawn : teams[team]) spawn.way = others - glm::vec3{spawn.place};
        }
        return teams;
    }

private:
    [[nodiscard]] int at_share(int axis, double share) const {
        std::vector<int> places;
        places.reserve(spots_.size());
        for (const auto spot : spots_) places.push_back(spot[axis]);
        const auto wanted = places.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(places.size()));
        std::ranges::nth_element(places, wanted);
        return *wanted;
    }

    /// How far above a cell's bottom a player stands on it and those to its south-east, if there is room.
    [[nodiscard]] std::optional<int> footing_in(Index3 cell) const {
        int lift = 0;
        for (int z = 0; z < width_; ++z) {
            for (int x = 0; x < width_; ++x) {
                for (int y = 0; y < height_; ++y) {
                    const auto& kind = build_.at(cell + Index3{x, y, z});
                    if (y == 0 ? !is_low(kind) || !is_ground(build_.at(cell + Index3{x, -1, z}))
                               : !kind.boxes.empty() || (kind.is_wet && y == 1))
                        return std::nullopt;
                    for (const auto& box : kind.boxes) lift = std::max(lift, box.upper.y);
                }
            }
        }
        return lift;
    }

    /// Where no floor is wide enough, a player falls onto the build.
    Index3 drop_near(Index3 cell) {
        const auto is_blocked = [&](int y) {
            for (int z = -width_; z <= width_; ++z) {
                for (int x = -width_; x <= width_; ++x) {
                    if (!build_.at({cell.x + x, y, cell.z + z}).boxes.empty()) return true;
                }
            }
            return false;
        };
        for (cell.y = build_.cells.size().y; cell.y > 0 && !is_blocked(cell.y - 1);) --cell.y;
        while (is_crowded(cell)) ++cell.y;
        return taken_.emplace_back(cell) * fine + Index3{fine / 2, 0, fine / 2};
    }

    [[nodiscard]] bool is_crowded(Index3 cell) const {
        return std::ranges::any_of(taken_, [&](Index3 other) {
            return glm::all(glm::lessThan(glm::abs(other - cell), Index3{width_, height_ + 1, width_}));
        });
    }

    std::optional<Index3> take_from(std::vector<Index3>& spots) {
        for (; !spots.empty(); spots.pop_back()) {
            const auto cell = spots.back();
            const auto lift = is_crowded(cell) ? std::nullopt : footing_in(cell);
            if (lift) return taken_.emplace_back(cell) * fine + Index3{width_ * fine / 2, *lift, width_ * fine / 2};
        }
        return std::nullopt;
    }

    const Build& build_;
    /// In blocks.
    int width_;
    int height_;

    std::vector<Index3> spots_;
    std::vector<Index3> taken_;
};

}  // namespace

std::array<std::vector<Spawn>, 2> place_teams(const Build& build, const Grid& floor, std::size_t count,
                                              glm::vec2 player) {
    return TeamPlacer{build, floor, player}.place(count);
}

}  // namespace dh::voxels
