#include "platforms/source/import/world/effects.hpp"

#include <algorithm>
#include <numbers>

#include "core/image/channels.hpp"
#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/formats/bsp_lighting.hpp"
#include "platforms/source/import/world/decals.hpp"
#include "platforms/source/import/world/effect_material.hpp"

namespace dh::source {

namespace {

constexpr Vec3 upwards{0, 1, 0};

/// In the scene's frame.
void add_square(scene::Primitive& out, Vec3 top_left, Vec3 right, Vec3 down, Vec2 first_uv = Vec2{0},
                Vec2 last_uv = Vec2{1}) {
    const auto first = static_cast<std::uint32_t>(out.positions.size());
    out.indices.insert(out.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    for (const Vec2 corner : {Vec2{0, 0}, {0, 1}, {1, 1}, {1, 0}}) {
        out.positions.push_back(top_left + right * corner.x + down * corner.y);
        out.normals.push_back(direction_or(glm::cross(down, right), upwards));
        out.uvs.push_back(glm::mix(first_uv, last_uv, corner));
    }
}

float size_key(const Entity& entity, std::string_view key, float usual, float most) {
    const float value = to_float(entity.get(key));
    return value > 0 ? std::min(value, most) : usual;
}

/// Adding light has no opacity, so `strength` dims it.
scene::Tint glow_tint(const Entity& entity, float strength) {
    return image::data_pixel(glm::clamp(to_vector(entity.get("rendercolor"), Vec3{255}) / 255.0F, 0.0F, 1.0F) *
                             std::clamp(strength, 0.0F, 1.0F));
}

bool add_sprite(const MapContext& context, EffectMaterials& materials, const Entity& entity, scene::Node& node) {
    const int mode = to_int(entity.get("rendermode"));
    node.visible = mode != 10 && (entity.get("targetname").empty() || has_flag(entity, 1));
    const bool glows = entity.class_name() == "env_glow" || mode == 3 || mode == 5 || mode == 9;
    const auto material = materials.add(entity.get("model"), glows ? EffectLook::glow : EffectLook::sprite);
    if (!material) return false;
    const auto size = material->size * size_key(entity, "scale", 1, 64) * meters_per_unit;
    scene::Primitive cross{.material = material->id};
    const auto add = [&](Vec3 right) {
        add_square(cross, upwards * size.y * material->pivot.y - right * material->pivot.x, right, -upwards * size.y);
    };
    add({0, 0, size.x});
    if (material->facing != Facing::its_own_way) {
        add({size.x, 0, 0});
        node.mesh_stands_in = true;
        node.sprite = {material->id, size, material->pivot, material->facing == Facing::viewer_upright};
    }
    context.give_mesh(node, {std::move(cross)});
    node.tint = glow_tint(entity, to_float(entity.get("renderamt"), 255) / 255);

    return true;
}

/// In meters, up to the first wall.
float beam_length(const MapContext& context, const Entity& entity, const scene::Node& node) {
    constexpr int step = 4;
    const float length = size_key(entity, "spotlightlength", 500, 65536);
    if (to_int(entity.get("ignoresolid")) != 0) return length * meters_per_unit;
    const auto origin = source_position(node.position);
    const auto ahead = source_direction(node.rotation * Vec3{1, 0, 0});
    // It may start inside its lamp.
    bool has_left = false;
    for (int along = 0; static_cast<float>(along) < length; along += step) {
        const auto* leaf = context.tree.leaf_at(origin + ahead * static_cast<float>(along));
        const bool is_open = leaf == nullptr || leaf->is_open();
        if (has_left && !is_open) return static_cast<float>(along) * meters_per_unit;
        has_left = has_left || is_open;
    }
    return length * meters_per_unit;
}

bool add_beam(const MapContext& context, EffectMaterials& materials, const Entity& entity, scene::Node& node) {
    node.visible = has_flag(entity, 1);
    const auto material = materials.add("sprites/glow_test02", EffectLook::glow);
    if (!material) return false;
    // The game's beam is twice the width that it is given, and draws at a quarter of its colour.
    const float width = 2 * size_key(entity, "spotlightwidth", 10, 102) * meters_per_unit;
    const Vec3 along{beam_length(context, entity, node), 0, 0};
    scene::Primitive cross{.material = material->id};
    for (const Vec3 across : {Vec3{0, width, 0}, {0, 0, width}}) add_square(cross, -across / 2.0F, across, along);
    context.give_mesh(node, {std::move(cross)});
    node.tint = glow_tint(entity, 0.25F);

    return true;
}

/// From the origin to `end`, as a parabola that is `slack` longer than the way there.
scene::Primitive hanging_tube(Vec3 end, float slack, float radius, float meters_per_tile) {
    constexpr std::uint32_t sides = 6;
    const std::uint32_t steps = slack > 0 ? 12 : 1;
    const float span = glm::length(end);
    const float sag =
        std::min(std::sqrt(3 * span * slack / 8), (span + slack) / 2) * glm::length(Vec2{end.x, end.z}) / span;
    const auto across = direction_or(glm::cross(end, upwards), {1, 0, 0});
    scene::Primitive tube;
    for (std::uint32_t step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        const auto centre = end * share - upwards * (4 * sag * share * (1 - share));
        const auto over = direction_or(glm::cross(across, end - upwards * (4 * sag * (1 - 2 * share))), upwards);
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const float around = static_cast<float>(side) / sides;
            const float angle = 2 * std::numbers::pi_v<float> * around;
            tube.positions.push_back(
                centre + radius * tube.normals.emplace_back(across * std::cos(angle) + over * std::sin(angle)));
            tube.uvs.emplace_back(around, share * (span + slack) / meters_per_tile);
            const auto here = step * (sides + 1) + side;
            const auto next = here + sides + 1;
            if (step < steps && side < sides)
                tube.indices.insert(tube.indices.end(), {here, next, here + 1, here + 1, next, next + 1});
        }
    }
    return tube;
}

bool add_rope(const MapContext& context, EffectMaterials& materials, const Entity& entity, scene::Node& node,
              Vec3 end) {
    const auto name = entity.get("ropematerial");
    const auto* usual =
        std::array{"cable/cable", "cable/rope", "cable/chain"}[std::clamp(to_int(entity.get("ropeshader")), 0, 2)];
    const auto material = materials.add(name.empty() ? usual : name, EffectLook::rope);
    if (!material) return false;
    const bool is_rigid = to_int(entity.get("type")) == 2;
    // An estimate: the game shortens every rope and lets its springs stretch, so it hangs less than its slack says.
    const float slack = is_rigid ? 0 : size_key(entity, "slack", 0, 10000) / 4 * meters_per_unit;
    const float tile = material->size.y * size_key(entity, "texturescale", 1, 100) / 4 * meters_per_unit;
    auto tube = hanging_tube(end - node.position, slack, size_key(entity, "width", 2, 64) / 2 * meters_per_unit,
                             std::max(tile, 0.01F));
    tube.material = material->id;
    node.rotation = no_rotation;
    context.give_mesh(node, {std::move(tube)});
    return true;
}

void import_entity_effects(const MapContext& context, Counts& counts) {
    std::map<std::string, Vec3> named;
    context.for_each_entity([&](const Entity& entity, scene::Node& node) {
        named.try_emplace(lower(entity.get("targetname")), node.position);
    });
    named.erase("");
    EffectMaterials materials{context};
    context.for_each_entity([&](const Entity& entity, scene::Node& node) {
        const auto count = [&](const char* kind, bool is_added) { ++counts[is_added ? kind : "withoutMaterial"]; };
        const auto name = entity.class_name();
        if (node.mesh) return;
        if (is_one_of(name, {"env_sprite", "env_sprite_oriented", "env_sprite_clientside", "env_glow"}))
            count("sprites", add_sprite(context, materials, entity, node));
        if (name == "point_spotlight") count("beams", add_beam(context, materials, entity, node));
        if (!is_one_of(name, {"move_rope", "keyframe_rope"})) return;
        const auto next = named.find(lower(entity.get("nextkey")));
        if (next != named.end() && std::isnormal(glm::distance(next->second, node.position)))
            count("ropes", add_rope(context, materials, entity, node, next->second));
    });
}

void add_detail_sprite(scene::Primitive& out, const bsp::DetailProp& prop, const bsp::DetailSprite& sprite,
                       float light_scale) {
    const auto top_left = sprite.top_left * prop.scale * meters_per_unit;
    const auto size = sprite.bottom_right * prop.scale * meters_per_unit - top_left;
    if (!is_finite({top_left, 0}) || !is_finite({size, 0}) || !is_finite({sprite.top_left_uv, 0}) ||
        !is_finite({sprite.bottom_right_uv, 0}))
        return;
    const auto rotation = scene_rotation(prop.angles);
    const auto up = prop.faces_viewer == 0 ? rotation * upwards : upwards;
    const auto right = rotation * scene_direction({0, -1, 0});
    const auto add = [&](Vec3 across) {
        add_square(out, scene_position(prop.origin) + across * top_left.x + up * top_left.y, across * size.x,
                   up * size.y, sprite.top_left_uv, sprite.bottom_right_uv);
    };
    add(right);
    // One that turns to the viewer must show from every side.
    if (prop.faces_viewer != 0 || prop.type > 1) add(glm::cross(up, right));
    out.colors.resize(
        out.positions.size(),
        image::data_pixel(light_scale > 0 ? glm::min(bsp::light_of(prop.light) * light_scale, 1.0F) : Vec3{1}));
}

void import_detail_sprites(const MapContext& context, Counts& counts) {
    auto details = context.details;
    std::erase_if(details.props, [](const bsp::DetailProp& prop) { return prop.type == 0; });
    if (details.props.empty()) return;
    const auto name = context.first_of("worldspawn").get("detailmaterial");
    const auto material =
        EffectMaterials{context}.add(name.empty() ? "detail/detailsprites" : name, EffectLook::foliage);
    counts[material ? "detailSprites" : "withoutMaterial"] += details.props.size();
    if (!material) return;
    // The compiler takes the sheet for a square.
    const Vec2 stretch{1, std::max(1.0F, material->size.x / material->size.y)};
    for (auto& sprite : details.sprites) {
        sprite.top_left_uv *= stretch;
        sprite.bottom_right_uv *= stretch;
    }
    for (const bool in_backdrop : {false, true}) {
        scene::Primitive sprites{.material = material->id};
        for (const auto& prop : details.props) {
            if (context.room.holds(prop.origin) == in_backdrop)
                add_detail_sprite(sprites, prop, details.sprites[prop.shape],
                                  context.scene.lightmap ? context.scene.light_intensity : 0);
        }
        if (sprites.indices.empty()) continue;
        auto& node = context.add_node(in_backdrop ? "backdrop_details" : "details");
        node.in_backdrop = in_backdrop;
        context.give_mesh(node, {std::move(sprites)});
    }
}

}  // namespace

std::string import_effects(const MapContext& context, Counts& counts) {
    auto& progress = context.progress;
    progress.expect_items(4);
    progress.warnings().attempt("lumpUnreadable", "overlays", [&] { import_overlays(context, counts); });
    progress.item_done("overlays");
    import_detail_sprites(context, counts);
    progress.item_done("detail sprites");
    import_decals(context, counts);
    progress.item_done("decals");
    import_entity_effects(context, counts);
    progress.item_done("sprites, beams and ropes");
    return fmt::format("{}, {}, {}, {}, {}, {}", counted(counts["overlays"], "overlay"),
                       counted(counts["decals"], "decal"), counted(counts["detailSprites"], "detail sprite"),
                       counted(counts["sprites"], "sprite"), counted(counts["beams"], "beam"),
                       counted(counts["ropes"], "rope"));
}

}  // namespace dh::source
