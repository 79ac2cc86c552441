#include "platforms/source/import/world/settling.hpp"

#include <algorithm>

#include "core/geometry/drop.hpp"
#include "platforms/source/import/prop_entities.hpp"
#include "platforms/source/import/world/brushes.hpp"

namespace dh::source {

namespace {

constexpr float noticeable_drop = 0.05F;

std::set<std::string> constrained_names(std::span<const Entity> entities) {
    std::set<std::string> names;
    for (const auto& entity : entities) {
        if (entity.class_name().starts_with("phys_"))
            names.insert({lower(entity.get("attach1")), lower(entity.get("attach2"))});
    }
    names.erase("");
    return names;
}

bool falls(const Entity& entity, const std::set<std::string>& constrained) {
    using namespace physics_flag;
    return is_physics_prop(entity) && !has_flag(entity, asleep | frozen | no_collisions) &&
           entity.get("parentname").empty() && to_float(entity.get("damagetoenablemotion")) <= 0 &&
           to_float(entity.get("forcetoenablemotion")) <= 0 && !constrained.contains(lower(entity.get("targetname")));
}

/// What props can come to rest on. It borrows the hulls.
class Ground {
public:
    struct Landing {
        float drop = 0;
        const char* on = "";
    };

    void add(const scene::Hulls& hulls, const scene::Node& node, const char* name, bool is_loose = false) {
        for (const auto& hull : *hulls) {
            Box box;
            for (const auto& point : hull.points)
                box.add(Box::around(std::array{node.transform() * (point * node.scale)}));
            pieces_.push_back({box, &hull, &node, name, is_loose});
        }
    }

    [[nodiscard]] std::optional<Landing> landing_of(const geometry::Hull& falling, bool is_debris,
                                                    std::optional<Landing> nearest) const {
        const auto box = Box::around(falling.points);
        for (const auto& piece : pieces_) {
            auto path = box;
            path.lower.y = nearest ? box.lower.y - nearest->drop : std::numeric_limits<float>::lowest();
            if (!path.touches(piece.box) || (is_debris && piece.is_loose)) continue;
            const auto drop = drop_onto(falling, transformed(*piece.hull, piece.node->transform(), piece.node->scale));
            if (drop && (!nearest || *drop < nearest->drop)) nearest = {*drop, piece.name};
        }
        return nearest;
    }

private:
    struct Piece {
        Box box;
        const geometry::Hull* hull;
        const scene::Node* node;
        const char* name;
        bool is_loose;
    };

    std::vector<Piece> pieces_;
};

/// Gives the props that may fall, lowest first. All else goes into `ground`.
std::vector<const PlacedProp*> lay_ground(const MapContext& context, const MapProps& props, Ground& ground) {
    const auto constrained = constrained_names(context.entities);
    std::vector<const PlacedProp*> falling;
    std::vector<const PlacedProp*> standing;
    for (const auto& prop : props.placed) {
        if (context.scene.nodes[prop.node].in_backdrop || !props.shapes[prop.model].first_solid) continue;
        (prop.entity != nullptr && falls(*prop.entity, constrained) ? falling : standing).push_back(&prop);
    }
    if (falling.empty()) return {};

    for (const auto& node : context.scene.nodes) {
        if (!node.instance && !node.colliders.empty() && node.colliders[0].kind == scene::ColliderKind::solid)
            ground.add(node.colliders[0].hulls, node, node.entity.empty() ? "world" : "brushEntity");
    }
    for (const auto* prop : standing) {
        const auto& node = context.scene.nodes[prop->node];
        const auto& shapes = props.shapes[prop->model];
        // A box stops a trace and holds nothing up.
        if (!node.colliders.empty() &&
            (node.colliders[0].hulls == shapes.first_solid || node.colliders[0].hulls == shapes.posed_solids))
            ground.add(node.colliders[0].hulls, node, "prop", prop->entity != nullptr);
    }
    std::ranges::stable_sort(falling, {}, [&](const PlacedProp* prop) {
        const auto& node = context.scene.nodes[prop->node];
        Box box;
        for (const auto& hull : *props.shapes[prop->model].first_solid)
            box.add(Box::around(transformed(hull, node.transform(), node.scale).points));
        return box.lower.y;
    });
    return falling;
}

}  // namespace

void settle_props(const MapContext& context, MapProps& props, Counts& counts) {
    Ground ground;
    const auto falling = lay_ground(context, props, ground);
    if (falling.empty()) return;
    std::vector<geometry::Hull> pools;
    for (auto& pool : brush_hulls(context, 0, bsp::contents::liquid)) pools.push_back(std::move(pool.hull));
    const auto water = scene::share(std::move(pools));
    if (water) ground.add(water, context.scene.nodes.front(), "water");

    context.progress.expect_items(falling.size());
    for (const auto* prop : falling) {
        auto& node = context.scene.nodes[prop->node];
        const auto& hulls = props.shapes[prop->model].first_solid;
        const bool is_debris = has_flag(*prop->entity, physics_flag::debris);
        std::optional<Ground::Landing> landing;
        for (const auto& hull : *hulls)
            landing = ground.landing_of(transformed(hull, node.transform(), node.scale), is_debris, landing);
        context.progress.item_done(node.name);
        ++counts[landing ? "settledProps" : "unsupportedProps"];
        if (!landing) continue;

        node.position.y -= landing->drop;
        if (!is_debris) ground.add(hulls, node, "prop", true);
        const auto millimeters = static_cast<std::uint64_t>(std::lround(landing->drop * 1000));
        counts["floatingProps"] += landing->drop > noticeable_drop ? 1 : 0;
        counts["floatingOnWaterProps"] += std::string_view{landing->on} == "water" ? 1 : 0;
        counts["totalDropMillimeters"] += millimeters;
        counts["longestDropMillimeters"] = std::max(counts["longestDropMillimeters"], millimeters);
        auto& reported = *std::ranges::find(props.entities, node.id, &EntityProp::id);
        reported.drop = landing->drop;
        reported.rests_on = landing->on;
    }
}

}  // namespace dh::source
