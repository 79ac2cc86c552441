#pragma once

#include "core/voxels/build.hpp"

/// Marking the cells of a build by what a player can do there.
namespace dh::voxels {

/// A carpet, or a little snow.
constexpr int low_height = fine / 4;

[[nodiscard]] inline bool is_low(const BlockKind& kind) {
    return std::ranges::all_of(kind.boxes, [](const Cuboid& box) { return box.upper.y <= low_height; });
}

[[nodiscard]] inline bool is_ground(const BlockKind& kind) {
    return kind.name != "lava" && kind.name != "barrier" && std::ranges::any_of(kind.boxes, [](const Cuboid& box) {
               return box.size().x == fine && box.size().z == fine && box.upper.y > low_height;
           });
}

template <class Test>
[[nodiscard]] std::vector<std::uint32_t> marks_of(const Build& build, Test test) {
    std::vector<std::uint32_t> marks;
    marks.reserve(build.kinds.size());
    for (const auto& kind : build.kinds) marks.push_back(test(kind) ? 1 : 0);
    return marks;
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

}  // namespace dh::voxels
