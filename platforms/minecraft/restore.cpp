#include "platforms/minecraft/restore.hpp"

#include "platforms/minecraft/build_schematic.hpp"
#include "platforms/minecraft/read_schematic.hpp"

namespace dh::minecraft {

namespace {

using voxels::Index3;

/// All that can be edited about a solid, as numbers.
std::vector<long> fingerprint_of(const level::Solid& solid) {
    std::vector<std::array<long, 5>> sides;
    for (std::size_t side = 0; side < solid.faces.size(); ++side) {
        const auto plane =
            side < solid.planes.size() ? solid.planes[side] * 64.0F : Vec4{solid.faces[side].corners[0], 0};
        sides.push_back({std::lround(plane.x), std::lround(plane.y), std::lround(plane.z), std::lround(plane.w),
                         solid.faces[side].material});
    }
    std::ranges::sort(sides);
    std::vector<long> numbers;
    for (const auto& side : sides) numbers.append_range(side);
    return numbers;
}

/// In an order that does not depend on the editor's.
using SortedSolids = std::map<std::vector<long>, const level::Solid*>;

SortedSolids sorted_solids(const std::vector<level::Solid>& solids) {
    SortedSolids sorted;
    for (const auto& solid : solids) sorted.emplace(fingerprint_of(solid), &solid);
    return sorted;
}

}  // namespace

Schematic restore_build(level::Level level, const level::Source& source, std::span<const BlockChoice> choices,
                        const std::stop_token& stop) {
    auto original = read_schematic(source.schematic, stop).blocks.schematic;
    const auto edited = std::move(level.solids);
    const auto then = sorted_solids(source.solids);
    const auto now = sorted_solids(edited);
    if (level.surfaces.empty() &&
        std::ranges::equal(then, now, {}, &SortedSolids::value_type::first, &SortedSolids::value_type::first))
        return original;

    const glm::dvec3 own_size{original.cells.size()};
    const voxels::Placement own{source.scale, -glm::dvec3{source.centre}, own_size};
    glm::dvec3 lower{0};
    auto upper = own_size;
    const auto take_in = [&](const Box& box) {
        // Corners were rounded to whole units.
        const auto [one, other] = std::pair{own.place(box.lower), own.place(box.upper)};
        lower = glm::min(lower, glm::floor(glm::min(one, other) + 0.05));
        upper = glm::max(upper, glm::ceil(glm::max(one, other) - 0.05));
    };
    for (const auto& [fingerprint, solid] : now) {
        if (!then.contains(fingerprint)) take_in(solid->bounds());
    }
    for (const auto& surface : level.surfaces) take_in(Box::around(surface.corners));
    const auto size = checked_size(upper - lower, "The edited map");
    const auto cells_of = [&](const SortedSolids& solids) {
        level.solids.clear();
        for (const auto& [fingerprint, solid] : solids) level.solids.push_back(*solid);
        return voxels::voxelize(level, {own.scale, own.corner + lower, upper - lower}, stop);
    };
    const auto cells_now = cells_of(now);
    level.surfaces.clear();
    const auto cells_then = cells_of(then);

    const Index3 first{lower.x, lower.y, source.is_mirrored ? own_size.z - upper.z : lower.z};
    const std::array pieces{Placed{std::move(original)}};
    auto whole = composed(pieces, {first, first + size}, stop);
    const auto fresh = build_schematic(cells_now, choices, {.is_mirrored = source.is_mirrored}, stop);
    const auto kept = static_cast<std::uint32_t>(whole.palette.size());
    whole.palette.append_range(fresh.palette);
    const auto choose = [&](int y, int z, voxels::Slice& slice) {
        const int level_z = source.is_mirrored ? size.z - 1 - z : z;
        voxels::zip<4>(
            {cells_then.row(y, level_z), cells_now.row(y, level_z), whole.cells.row(y, z), fresh.cells.row(y, z)},
            [&](int end, const auto& values) {
                slice.add(end, values[0] == values[1] ? values[2] : values[3] == 0 ? 0 : kept + values[3]);
            });
    };
    whole.cells = voxels::Grid::by_rows(size, choose, stop);
    whole.count_cells();
    std::erase_if(whole.block_entities, [&](const BlockEntity& entity) {
        return whole.cells.at(entity.cell) == 0 || whole.cells.at(entity.cell) >= kept;
    });
    return whole;
}

}  // namespace dh::minecraft
