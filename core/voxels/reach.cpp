#include "core/voxels/reach.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>

#include <bit>
#include <unordered_set>

#include "core/voxels/regions.hpp"

namespace dh::voxels {

namespace {

using BlockRole = BlockKind::Role;

/// A carpet, or a little snow.
constexpr int low_height = fine / 4;

bool is_low(const BlockKind& kind) {
    return std::ranges::all_of(kind.boxes, [](const Cuboid& box) { return box.upper.y <= low_height; });
}

bool is_ground(const BlockKind& kind) {
    return kind.name != "lava" && kind.name != "barrier" && std::ranges::any_of(kind.boxes, [](const Cuboid& box) {
               return box.size().x == fine && box.size().z == fine && box.upper.y > low_height;
           });
}

bool is_passable(const BlockKind& kind) {
    return kind.role == BlockRole::door || kind.role == BlockRole::ladder || is_low(kind);
}

template <class Test>
std::vector<std::uint32_t> marks_of(const Build& build, Test test) {
    std::vector<std::uint32_t> marks;
    marks.reserve(build.kinds.size());
    for (const auto& kind : build.kinds) marks.push_back(test(kind) ? 1 : 0);
    return marks;
}

Regions find_floors(const Build& build, const std::stop_token& stop) {
    const auto ground = marks_of(build, is_ground);
    const auto free = marks_of(build, is_passable);
    const auto& cells = build.cells;
    const auto mark = [&](int y, int z, Slice& slice) {
        zip<3>({cells.row(y - 1, z), cells.row(y, z), cells.row(y + 1, z)},
               [&](int end, const auto& kinds) { slice.add(end, ground[kinds[0]] & free[kinds[1]] & free[kinds[2]]); });
    };
    // A player jumps one block.
    constexpr std::array<Link, 4> steps{{{0, 1}, {1, 1}, {-1, 1}, {1, 0, 1}}};
    return find_regions(Grid::by_rows(cells.size() + Index3{0, 1, 0}, mark, stop), steps, stop);
}

/// Calls `visit(cell)` for every `step`-th marked cell along X and Z.
template <class Visit>
void for_each_marked(const Grid& marks, int step, Visit visit) {
    marks.for_each_row([&](int y, int z, Row row) {
        if (z % step != 0) return;
        for (int x = 0; const auto [end, value] : row) {
            for (x = (x + step - 1) / step * step; value != 0 && x < end; x += step) visit(Index3{x, y, z});
            x = end;
        }
    });
}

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

/// The cell itself, or the first of its neighbours, whose middle is free.
std::optional<Index3> open_cell_at(const Build& build, Index3 cell) {
    const auto is_open = [&](Index3 one) {
        return std::ranges::none_of(build.at(one).boxes, [](const Cuboid& box) {
            return Cuboid{box.lower - 1, box.upper + 2}.holds(Index3{fine / 2});
        });
    };
    // Outside the build is the last resort.
    for (const bool is_inside : {true, false}) {
        for (const auto step : {Index3{0}, toward(2), toward(3), toward(0), toward(1), toward(4), toward(5)}) {
            if (build.cells.holds(cell + step) == is_inside && is_open(cell + step)) return cell + step;
        }
    }
    return std::nullopt;
}

/// `numbers` is in eighths. A slab or stair becomes whole, and keeps its look for its other sides.
void fill_hollows(Build& build, const Grid& numbers, const std::vector<bool>& is_filled, const std::stop_token& stop) {
    std::vector<std::uint32_t> fillers(build.kinds.size(), build.rock);
    for (std::size_t place = 0; place < fillers.size(); ++place) {
        if (build.kinds[place].role != BlockRole::opaque || build.kinds[place].eighths() == 0) continue;
        fillers[place] = static_cast<std::uint32_t>(build.kinds.size());
        auto whole = build.kinds[place];
        whole.boxes = {whole_block};
        whole.is_wet = false;
        build.kinds.push_back(std::move(whole));
    }
    const auto fill = [&](int y, int z, Slice& slice) {
        const auto own = build.cells.row(y, z);
        const auto* run = own.data();
        int x = 0;
        const auto add_until = [&](int end, bool fills) {
            for (; x < end; run += x == run->end ? 1 : 0)
                slice.add(x = std::min(end, run->end), fills ? fillers[run->value] : run->value);
        };
        int from = 0;
        zip<4>({numbers.row(2 * y, 2 * z), numbers.row(2 * y + 1, 2 * z), numbers.row(2 * y, 2 * z + 1),
                numbers.row(2 * y + 1, 2 * z + 1)},
               [&](int end, const auto& hollows) {
                   if (std::ranges::any_of(hollows, [&](std::uint32_t hollow) { return is_filled[hollow]; })) {
                       add_until(from / 2, false);
                       add_until((end + 1) / 2, true);
                   }
                   from = end;
               });
        add_until(build.cells.size().x, false);
    };
    build.cells = Grid::by_rows(build.cells.size(), fill, stop);
}

}  // namespace

Reach settle(Build& build, const std::stop_token& stop) {
    constexpr std::array<Link, 2> faces{{{1, 0}, {0, 1}}};
    // In eighths, since slabs and stairs close off a hollow too.
    std::vector<Filling> open;
    std::uint64_t rock = 0;
    for (const auto& kind : build.kinds) {
        open.push_back({static_cast<std::uint8_t>(kind.role == BlockRole::opaque ? ~kind.eighths() : 0xff), 1});
        rock += kind.is_wall() ? 8 * kind.count : 0;
    }
    const auto hollows = find_regions(in_eighths(build.cells, open, stop), faces, stop);
    const auto floors = find_floors(build, stop);
    const auto hollow_of = [&](Index3 cell) {
        const int eighth = std::countr_zero(open[build.cells.at(cell)].eighths) % 8;
        return hollows.numbers.at(2 * cell + Index3{eighth & 1, eighth >> 2, eighth >> 1 & 1});
    };
    const auto is_sealed = [&](std::uint32_t hollow) { return hollow != 0 && !hollows.list[hollow].touches_edge; };

    // A sealed level has more roof than floor, and is told from a cave by having little rock for its size.
    const auto worth = [&](const Region& floor) -> std::uint64_t {
        const auto hollow = hollow_of(floor.first);
        if (!is_sealed(hollow)) return floor.cells;
        const auto eighths = hollows.list[hollow].cells;
        const bool has_headroom = eighths > 20 * floor.cells;
        return has_headroom && 6 * eighths > rock ? 3 * floor.cells : 0;
    };
    auto main = static_cast<std::uint32_t>(std::ranges::max_element(floors.list, {}, worth) - floors.list.begin());
    const auto start = build.start.value_or(Index3{-1});
    const auto home = is_sealed(hollow_of(start)) ? hollow_of(start) : hollow_of(floors.list[main].first);
    // The start decides, unless it is on some ledge.
    if (const auto own = floors.numbers.at(start);
        own != 0 && (floors.list[own].cells > 200 || is_sealed(hollow_of(start))))
        main = own;

    std::vector<std::uint32_t> is_main(floors.list.size());
    is_main[main] = main == 0 ? 0 : 1;
    Reach reach{floors.numbers.mapped(is_main, stop)};
    const auto is_filled = [&](std::uint32_t hollow) {
        return is_sealed(hollow) && hollow != home && hollow != hollow_of(floors.list[main].first);
    };
    std::vector<bool> filled;
    for (std::uint32_t hollow = 0; hollow < hollows.list.size(); ++hollow) {
        filled.push_back(is_filled(hollow));
        if (filled.back()) reach.filled_cells += (hollows.list[hollow].cells + 7) / 8;
    }
    if (reach.filled_cells > 0) fill_hollows(build, hollows.numbers, filled, stop);
    return reach;
}

std::array<std::vector<Spawn>, 2> place_teams(const Build& build, const Grid& floor, std::size_t count,
                                              glm::vec2 player) {
    return TeamPlacer{build, floor, player}.place(count);
}

std::vector<Lamp> place_lamps(const Build& build, std::size_t most) {
    constexpr int dimmest = 7;
    const auto shining = marks_of(build, [](const BlockKind& kind) { return kind.light >= dimmest; });
    std::vector<Lamp> lamps;
    for_each_marked(build.cells.mapped(shining, {}), 1, [&](Index3 cell) {
        if (const auto open = open_cell_at(build, cell))
            lamps.push_back({*open * fine + fine / 2, build.cells.at(cell)});
    });
    std::ranges::stable_sort(lamps, std::greater{}, [&](const Lamp& lamp) { return build.kinds[lamp.kind].light; });
    for (int side = 2 * fine; side == 2 * fine || lamps.size() > most; side += side / 2) {
        std::unordered_set<std::int64_t> lit;
        std::erase_if(lamps, [&](const Lamp& lamp) {
            const glm::i64vec3 box{(lamp.place + fine) / side};
            return !lit.insert(box.x << 40 | box.y << 20 | box.z).second;
        });
    }
    return lamps;
}

}  // namespace dh::voxels
