#include "platforms/source/import/world/spawns.hpp"

#include <algorithm>

namespace dh::source {

namespace {

constexpr float eye_height = 64 * meters_per_unit;
constexpr std::uint64_t max_thumbnail_size = 16 << 20;

bool is_any_games_spawn(const std::string& name) {
    return name.starts_with("info_player_") ||
           is_one_of(name, {"gmod_player_start", "info_survivor_position", "info_coop_spawn", "ins_spawnpoint"});
}

bool is_spawn_in(std::string_view game_id, const std::string& name) {
    const auto game = game_id.substr(game_id.rfind('.') + 1);
    if (game == "gmod") return is_any_games_spawn(name);
    if (is_one_of(game, {"cstrike", "csgo"}))
        return is_one_of(name, {"info_player_terrorist", "info_player_counterterrorist"});
    if (game == "tf") return name == "info_player_teamspawn";
    if (game == "dod") return is_one_of(name, {"info_player_allies", "info_player_axis"});
    if (is_one_of(game, {"hl2mp", "hl1mp"}))
        return is_one_of(name, {"info_player_deathmatch", "info_player_combine", "info_player_rebel"});
    return name == "info_player_start";
}

void add_camera(const MapContext& context, Vec3 feet, scene::Spawn facing) {
    auto& camera = context.add_node("camera");
    camera.is_camera = true;
    camera.position = feet + Vec3{0, eye_height, 0};
    camera.rotation = glm::angleAxis(glm::radians(facing.yaw - 90), Vec3{0, 1, 0}) *
                      glm::angleAxis(glm::radians(facing.pitch), Vec3{1, 0, 0});
}

std::optional<Buffer> find_thumbnail(const MapContext& context) {
    for (const auto* folder : {"maps/thumb", "maps"}) {
        const auto found = context.files.find(fmt::format("{}/{}.png", folder, context.name));
        if (found && found->file.size() <= max_thumbnail_size)
            return found->file.open(context.progress.stop()).read_all();
    }
    return std::nullopt;
}

}  // namespace

std::string import_spawns(const MapContext& context, Counts& counts) {
    const auto is_games = [&](const Entity& entity) {
        return is_spawn_in(context.scene.provenance.game, entity.class_name());
    };
    const bool has_games = std::ranges::any_of(context.entities, is_games);
    std::optional<std::pair<Vec3, scene::Spawn>> first;
    context.for_each_entity([&](const Entity& entity, scene::Node& node) {
        if (has_games ? !is_games(entity) : !is_any_games_spawn(entity.class_name())) return;
        const auto angles = angles_of(entity);
        const auto& spawn = node.spawn.emplace(scene::Spawn{angles[1], 0 - angles[0]});
        if (!first) first = {node.position, spawn};
        ++counts["spawns"];
    });
    if (first) add_camera(context, first->first, first->second);
    context.progress.warnings().attempt("textureDecode", "thumbnail",
                                        [&] { context.scene.thumbnail = find_thumbnail(context); });
    return counted(counts["spawns"], "spawn") + (context.scene.thumbnail ? ", and the map's thumbnail" : "");
}

}  // namespace dh::source
