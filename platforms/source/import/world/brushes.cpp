#include "platforms/source/import/world/brushes.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"

namespace dh::source {

namespace {

/// Eight times what the compiler allows.
constexpr std::int32_t max_brush_sides = 1024;

std::optional<geometry::Hull> hull_of(const bsp::Brush& brush, const MapContext& context) {
    if (brush.side_count > max_brush_sides) throw Error{Code::file_damaged, "A brush has {} sides.", brush.side_count};
    std::vector<Vec4> planes;
    for (const auto& side : checked_range(context.tree.sides, brush.first_side, brush.side_count, "brush side")) {
        const auto& plane = checked_at(context.surfaces.planes, side.plane, "plane");
        if (side.is_bevel == 0) planes.emplace_back(plane.normal, plane.distance);
    }
    return geometry::hull_behind(planes);
}

}  // namespace

std::vector<BrushHull> brush_hulls(const MapContext& context, std::size_t model, std::uint32_t contents) {
    std::vector<BrushHull> hulls;
    for (const auto index : context.tree.brushes_of(model)) {
        if (const auto& brush = context.tree.brushes[index]; (brush.contents & contents) != 0)
            hulls.push_back({&brush});
    }
    if (model == 0) context.progress.expect_items(hulls.size());
    parallel_for(hulls.size(), [&](std::size_t index) {
        model == 0 ? context.progress.item_done() : throw_if_canceled(context.progress.stop());
        context.progress.warnings().attempt("badGeometry", "brushes", [&] {
            auto hull = hull_of(*hulls[index].brush, context);
            if (!hull || (model == 0 && context.room.holds(Box::around(hull->points)))) return;
            std::ranges::transform(hull->points, hull->points.begin(), scene_position);
            hulls[index].hull = std::move(*hull);
        });
    });
    std::erase_if(hulls, [](const BrushHull& one) { return one.hull.points.empty(); });
    return hulls;
}

}  // namespace dh::source
