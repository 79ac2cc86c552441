#include "platforms/source/import/world/collision.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/parallel.hpp"
#include "platforms/source/import/face_mesher.hpp"
#include "platforms/source/import/world/brushes.hpp"

namespace dh::source {

namespace {

constexpr float ground_depth = 8 * meters_per_unit;

bool starts_solid(const Entity& entity) {
    constexpr int passable = 8;
    const auto name = entity.class_name();
    if (name == "func_brush") {
        const int solidity = to_int(entity.get("solidity"));
        return solidity == 2 || (solidity != 1 && to_int(entity.get("startdisabled")) == 0);
    }
    if (name == "func_lod") return to_int(entity.get("solid")) == 0;
    if (name.starts_with("func_physbox")) return !has_flag(entity, 16384) && to_int(entity.get("notsolid")) == 0;
    if (is_one_of(name, {"func_wall_toggle", "func_rot_button", "momentary_rot_button"})) return !has_flag(entity, 1);
    if (name == "func_conveyor") return !has_flag(entity, 2);
    if (name == "func_rotating") return !has_flag(entity, 64);
    constexpr int passable_for_players = 4;
    if (is_one_of(name, {"func_door", "func_door_rotating"})) return !has_flag(entity, passable | passable_for_players);
    if (is_one_of(name, {"func_movelinear", "func_train", "func_tracktrain", "func_tanktrain"}))
        return !has_flag(entity, passable);
    return is_one_of(name,
                     {"func_wall", "func_breakable", "func_breakable_surf", "func_button", "func_pushable", "func_plat",
                      "func_platrot", "func_monitor", "func_reflective_glass", "func_healthcharger", "func_recharge",
                      "func_trackchange", "func_trackautochange", "func_guntarget", "func_tank"});
}

Vec3 area_of(const scene::Primitive& mesh, std::span<const std::uint32_t> triangle) {
    const auto& at = mesh.positions;
    return triangle_normal(at[triangle[0]], at[triangle[1]], at[triangle[2]]);
}

/// The one hull under `triangles`, when they are flat and fill the convex `outline`.
std::optional<geometry::Hull> slab_under(const scene::Primitive& mesh, std::span<const std::uint32_t> triangles,
                                         std::array<std::size_t, 4> outline) {
    constexpr float flatness = 1e-3F;
    std::array<Vec3, 4> top{};
    std::ranges::transform(outline, top.begin(), [&](std::size_t vertex) { return mesh.positions[vertex]; });
    Vec3 covered{0};
    for (std::size_t first = 0; first < triangles.size(); first += 3)
        covered += area_of(mesh, triangles.subspan(first));
    const auto area = glm::cross(top[2] - top[0], top[3] - top[1]);
    if (glm::dot(area, covered) < 0) std::ranges::reverse(top);
    const auto normal = direction_or(covered, Vec3{0});
    if (std::abs(glm::length(area) - glm::length(covered)) >= flatness * glm::length(area)) return std::nullopt;
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const auto inwards = direction_or(glm::cross(normal, top[(corner + 1) % 4] - top[corner]), Vec3{0});
        for (const auto vertex : triangles) {
            const auto offset = mesh.positions[vertex] - top[corner];
            if (std::abs(glm::dot(offset, normal)) > flatness || glm::dot(offset, inwards) < -flatness)
                return std::nullopt;
        }
    }
    return geometry::prism_hull(top, -normal * ground_depth);
}

std::vector<geometry::Hull> hulls_under(const scene::Primitive& grid) {
    const auto count = grid.positions.size();
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(count)));
    if (auto slab = slab_under(grid, grid.indices, {0, side - 1, count - 1, count - side})) return {std::move(*slab)};
    std::vector<geometry::Hull> hulls;
    for (auto rest = std::span{grid.indices}; !rest.empty(); rest = rest.subspan(6)) {
        const std::size_t here = std::ranges::min(rest.first(6));
        if (auto slab = slab_under(grid, rest.first(6), {here, here + 1, here + side + 1, here + side})) {
            hulls.push_back(std::move(*slab));
            continue;
        }
        for (const auto triangle : {rest, rest.subspan(3)}) {
            const auto normal = direction_or(area_of(grid, triangle), Vec3{0});
            const std::array top{grid.positions[triangle[0]], grid.positions[triangle[1]], grid.positions[triangle[2]]};
            if (normal != Vec3{0}) hulls.push_back(geometry::prism_hull(top, -normal * ground_depth));
        }
    }
    return hulls;
}

/// Those that draw nothing collide too, so these are not the placed faces.
std::vector<geometry::Hull> displacement_hulls(const MapContext& context) {
    const auto& surfaces = context.surfaces;
    std::vector<std::vector<geometry::Hull>> by_displacement(surfaces.displacements.size());
    context.progress.expect_items(by_displacement.size());
    parallel_for(by_displacement.size(), [&](std::size_t index) {
        context.progress.item_done();
        const auto& displacement = surfaces.displacements[index];
        if ((displacement.flags & bsp::no_hull_collision) == bsp::no_hull_collision) return;
        context.progress.warnings().attempt("badGeometry", "faces", [&] {
            const auto& face = checked_at(surfaces.faces, displacement.face, "face");
            if (std::cmp_not_equal(face.displacement, index) || context.room.holds(surfaces.centre_of(face))) return;
            const bsp::TexInfo unmapped{};
            scene::Primitive grid;
            FaceMesher{surfaces, {}, grid}.add({.face = &face, .tex_info = &unmapped}, Vec2{1});
            by_displacement[index] = hulls_under(grid);
        });
    });
    std::vector<geometry::Hull> hulls;
    for (auto& some : by_displacement) hulls.append_range(std::views::as_rvalue(some));
    return hulls;
}

/// In the order of `scene::ColliderKind`.
using HullsByKind = std::array<std::vector<geometry::Hull>, 3>;

HullsByKind hulls_by_kind(const MapContext& context, std::size_t model) {
    using namespace bsp::contents;
    HullsByKind sorted;
    auto& [solids, clips, ladders] = sorted;
    for (auto& [brush, hull] : brush_hulls(context, model, blocking | player_clip | ladder)) {
        if ((brush->contents & ladder) != 0) ladders.push_back(hull);
        if ((brush->contents & (blocking | player_clip)) != 0)
            ((brush->contents & blocking) != 0 ? solids : clips).push_back(std::move(hull));
    }
    return sorted;
}

void give_colliders(scene::Node& node, HullsByKind sorted, Counts& counts) {
    for (std::size_t number = 0; number < sorted.size(); ++number) {
        const auto kind = static_cast<scene::ColliderKind>(number);
        counts[fmt::format("{}Hulls", name_of(kind))] += sorted[number].size();
        if (auto hulls = scene::share(std::move(sorted[number]))) node.colliders.push_back({kind, std::move(hulls)});
    }
}

/// The room that a player sweeps between its two ends.
geometry::Hull climbing_room(const Entity& ladder, const scene::Node& node) {
    const auto [from, to] = std::pair{to_vector(ladder.get("point0")), to_vector(ladder.get("point1"))};
    const Box player{{-16, -16, 0}, {16, 16, 72}};
    std::vector<Vec4> planes;
    const auto add_sides = [&](Vec3 axis) {
        const float reach = glm::dot(glm::abs(axis), player.size() / 2.0F);
        for (const auto normal : {axis, -axis})
            planes.emplace_back(normal, std::max(glm::dot(normal, from), glm::dot(normal, to)) +
                                            glm::dot(normal, player.centre()) + reach);
    };
    for (const Vec3 axis : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
        add_sides(axis);
        const auto slanted = direction_or(glm::cross(axis, to - from), axis);
        if (std::max({std::abs(slanted.x), std::abs(slanted.y), std::abs(slanted.z)}) < 0.9999F) add_sides(slanted);
    }
    auto hull = geometry::hull_behind(planes).value_or(geometry::box_hull(player));
    std::ranges::transform(hull.points, hull.points.begin(), scene_position);
    return transformed(std::move(hull), node.transform().inverse());
}

}  // namespace

std::string import_collision(const MapContext& context, Counts& counts) {
    auto world = hulls_by_kind(context, 0);
    auto ground = displacement_hulls(context);
    counts["worldBrushes"] = world[0].size();
    counts["displacementHulls"] = ground.size();
    world[0].append_range(std::views::as_rvalue(ground));
    if (!std::ranges::all_of(world, std::ranges::empty))
        give_colliders(context.add_node("collision"), std::move(world), counts);

    for (std::size_t index = 0; index < context.nodes.size(); ++index) {
        const auto model = context.nodes[index].model;
        const auto* entity = context.nodes[index].entity;
        auto& node = context.scene.nodes[index];
        if (!model || entity == nullptr || node.in_backdrop) continue;
        if (is_one_of(entity->class_name(), {"func_simpleladder", "func_ladder"}) || starts_solid(*entity)) {
            give_colliders(node, hulls_by_kind(context, *model), counts);
        }
        ++counts[node.colliders.empty() ? "brushEntitiesNotSolid" : "brushEntitiesSolid"];
    }
    context.for_each_entity([&](const Entity& entity, scene::Node& node) {
        if (entity.class_name() == "func_useableladder")
            give_colliders(node, {{{}, {}, {climbing_room(entity, node)}}}, counts);
    });
    return fmt::format("{} of brushes and displacements, {}, {}", counted(counts["solidHulls"], "hull"),
                       counted(counts["playerClipHulls"], "player clip"), counted(counts["ladderHulls"], "ladder"));
}

}  // namespace dh::source
