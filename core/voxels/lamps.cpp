#include "core/voxels/lamps.hpp"

#include <glm/gtc/type_precision.hpp>

#include <unordered_set>

#include "core/voxels/marks.hpp"

namespace dh::voxels {

namespace {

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

}  // namespace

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
