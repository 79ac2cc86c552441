#include "platforms/source/import/entity_nodes.hpp"

#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <array>
#include <set>

#include "platforms/source/formats/values.hpp"
#include "platforms/source/import/prop_entities.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

constexpr int render_normal = 0;
constexpr int render_none = 10;

/// Volumes that the games never draw, whatever their brushes wear.
constexpr auto volume_class_prefixes = std::to_array<std::string_view>({
    "trigger_",
    "func_nav_",
    "func_dust",
    "func_buyzone",
    "func_bomb_target",
    "func_hostage_rescue",
    "func_no_defuse",
    "func_ladder",
    "func_simpleladder",
    "func_smokevolume",
    "func_precipitation",
    "func_clip_vphysics",
    "func_vehicleclip",
    "func_occluder",
    "func_respawnroom",
    "func_regenerate",
    "func_capturezone",
    "func_nobuild",
    "func_nogrenades",
    "func_changeclass",
    "dispenser_touch_trigger",
    "env_bubbles",
    "env_embers",
    "fog_volume",
    "game_zone_player",
    "color_correction_volume",
    "info_changelevel",
});

bool starts_visible(const Entity& entity) {
    const auto class_name = entity.class_name();
    if (std::ranges::any_of(volume_class_prefixes, [&](auto prefix) { return class_name.starts_with(prefix); }))
        return false;
    const int render_mode = to_int(entity.get("rendermode"));
    if (render_mode == render_none || (render_mode != render_normal && to_int(entity.get("renderamt"), 255) == 0))
        return false;
    if (class_name == "func_brush" || is_prop(entity)) return to_int(entity.get("startdisabled")) == 0;
    return class_name != "func_wall_toggle" || (to_int(entity.get("spawnflags")) & 1) == 0;
}

scene::Tint tint_of(const Entity& entity) {
    auto color = glm::clamp(to_vector(entity.get("rendercolor"), Vec3{255}), 0.0F, 255.0F);
    const bool is_normal = to_int(entity.get("rendermode")) == render_normal;
    // Older editors wrote this for brushes that have no colour, and their engines took no notice of it.
    if (is_normal && color == Vec3{0} && !is_prop(entity)) color = Vec3{255};
    // Without any opacity it starts hidden instead.
    const int opacity = to_int(entity.get("renderamt"), 255);
    const glm::u8vec4 bytes{color, is_normal || opacity <= 0 ? 255 : std::min(opacity, 255)};
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

/// The game shows these only from afar, in place of a room that it has culled.
std::set<std::string> portal_window_covers(std::span<const Entity> entities) {
    std::set<std::string> names;
    for (const auto& entity : entities) {
        if (entity.class_name() == "func_areaportalwindow") names.insert(lower(entity.get("target")));
    }
    names.erase("");
    return names;
}

scene::EntityKeys keys_of(const Entity& entity) {
    scene::EntityKeys keys;
    keys.reserve(entity.keys.size());
    for (const auto& [key, value] : entity.keys) keys.emplace_back(valid_utf8(key), valid_utf8(value));
    return keys;
}

std::optional<std::size_t> brush_model_of(const Entity& entity, std::size_t model_count, Warnings& warnings) {
    const auto reference = entity.get("model");
    if (!reference.starts_with('*')) return std::nullopt;
    const int model = to_int(reference.substr(1));
    if (model > 0 && static_cast<std::size_t>(model) < model_count) return model;
    warnings.add("badGeometry", reference, "A {} names the brush model {}, which the map lacks.", entity.class_name(),
                 reference);
    return std::nullopt;
}

}  // namespace

Vec3 angles_of(const Entity& entity) {
    // These clear their angles as they spawn.
    constexpr std::array unturned{"func_wall", "func_wall_toggle", "func_conveyor", "func_illusionary",
                                  "func_breakable"};
    if (std::ranges::contains(unturned, entity.class_name())) return Vec3{0};
    if (!entity.get("angles").empty()) return to_vector(entity.get("angles"));
    const float yaw = to_float(entity.get("angle"));
    return yaw == -1 ? Vec3{-90, 0, 0} : yaw == -2 ? Vec3{90, 0, 0} : Vec3{0, yaw, 0};
}

std::vector<EntityNode> import_entities(std::span<const Entity> entities, std::size_t model_count, Progress& progress) {
    std::vector<EntityNode> nodes{{{.id = "world", .name = "world"}, 0}};
    const auto covers = portal_window_covers(entities);
    std::set<int> hammer_ids{0};
    progress.expect_items(entities.size());
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const auto& entity = entities[index];
        progress.item_done(valid_utf8(entity.class_name()));
        if (entity.class_name() == "worldspawn" && nodes.front().node.entity.empty()) {
            nodes.front().node.entity = keys_of(entity);
            continue;
        }
        const auto model = brush_model_of(entity, model_count, progress.warnings());
        const auto target_name = entity.get("targetname");
        const auto default_name =
            model ? fmt::format("model_{}", *model) : fmt::format("{}_{}", entity.class_name(), index);
        const bool draws = model || is_prop(entity);
        // Hammer's id survives edits; instances repeat it, and old maps have none.
        const int hammer_id = to_int(entity.get("hammerid"));
        nodes.push_back(
            {{.id = hammer_ids.insert(hammer_id).second ? fmt::format("h{}", hammer_id) : fmt::format("e{}", index),
              .name = valid_utf8(target_name.empty() ? default_name : target_name),
              .position = scene_position(to_vector(entity.get("origin"))),
              .rotation = scene_rotation(angles_of(entity)),
              .tint = draws ? tint_of(entity) : scene::no_tint,
              .visible = !draws || (starts_visible(entity) && !covers.contains(lower(target_name))),
              .entity = keys_of(entity)},
             model,
             &entity});
    }
    for (std::size_t model = 1; entities.empty() && model < model_count; ++model) {
        nodes.push_back({{.id = fmt::format("m{}", model), .name = fmt::format("model_{}", model)}, model});
    }
    return nodes;
}

}  // namespace dh::source
