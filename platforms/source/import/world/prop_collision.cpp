#include "platforms/source/import/world/prop_collision.hpp"

#include "platforms/source/import/prop_entities.hpp"

namespace dh::source {

namespace {

/// The values of a prop's `solid`.
constexpr int solid_upright_box = 2;
constexpr int solid_turned_box = 3;
constexpr int solid_physics = 6;

scene::Hulls box_in_the_world(const Box& box, const scene::Node& node) {
    return scene::share({transformed(geometry::box_hull(box), {.rotation = glm::conjugate(node.rotation)})});
}

bool has_volume(const Box& box) {
    return glm::all(glm::greaterThan(box.size(), Vec3{0}));
}

/// The outcome's name in the report, and the hulls.
using Outcome = std::pair<const char*, scene::Hulls>;

Outcome outcome_of(const PlacedProp& prop, const ModelShapes& shapes, const scene::Node& node) {
    const auto physics = [](const scene::Hulls& hulls) {
        return Outcome{hulls ? "propsWithPhysics" : "propsLackingPhysics", hulls};
    };
    Outcome none{"propsNotSolid", nullptr};
    if (!shapes.stops_players) return none;
    if (prop.entity == nullptr) {
        if (prop.solid != solid_upright_box || !has_volume(shapes.view))
            return prop.solid == solid_physics ? physics(shapes.first_solid) : none;
        const auto turned = transformed(geometry::box_hull(shapes.view), {.rotation = node.rotation});
        return {"propsAsBoxes", box_in_the_world(Box::around(turned.points), node)};
    }
    const auto name = prop.entity->class_name();
    if (name == "prop_ragdoll") return {"ragdolls", nullptr};
    if (name.starts_with("prop_door_rotating")) return physics(shapes.first_solid);
    if (is_physics_prop(*prop.entity))
        return has_flag(*prop.entity, physics_flag::debris | physics_flag::no_collisions) ? none
                                                                                          : physics(shapes.first_solid);
    constexpr int collision_disabled = 256;
    if (has_flag(*prop.entity, collision_disabled)) return none;
    if (prop.solid == solid_physics) return physics(shapes.posed_solids);
    if (!has_volume(shapes.hull)) return none;
    if (prop.solid == solid_upright_box) return {"propsAsBoxes", box_in_the_world(shapes.hull, node)};
    return prop.solid == solid_turned_box ? Outcome{"propsAsBoxes", scene::share({geometry::box_hull(shapes.hull)})}
                                          : none;
}

}  // namespace

void add_prop_colliders(scene::Scene& scene, const MapProps& props, Counts& counts, Counts& cases) {
    for (const auto& prop : props.placed) {
        auto& node = scene.nodes[prop.node];
        if (node.in_backdrop) continue;
        auto [outcome, hulls] = outcome_of(prop, props.shapes[prop.model], node);
        ++counts[outcome];
        ++cases[fmt::format("{} solid {}: {}",
                            prop.entity == nullptr ? "prop_static" : valid_utf8(prop.entity->class_name()), prop.solid,
                            outcome)];
        if (hulls) node.colliders.push_back({.hulls = std::move(hulls)});
    }
}

}  // namespace dh::source
