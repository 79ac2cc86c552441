#include "platforms/source/mount/games.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/store/safe_name.hpp"

namespace dh::source {

namespace {

// clang-format off
constexpr auto game_table = std::to_array<KnownGame>({
    {"gmod", "com.facepunch.gmod", "Garry's Mod", garrys_mod_app, "GarrysMod", "garrysmod"},
    {"hl2", "com.valvesoftware.hl2", "Half-Life 2", half_life_2_app, "Half-Life 2", "hl2"},
    {"cstrike", "com.valvesoftware.cstrike", "Counter-Strike: Source", 240, "Counter-Strike Source", "cstrike"},
    {"episodic", "com.valvesoftware.episodic", "Half-Life 2: Episode One", 380, "Half-Life 2", "episodic"},
    {"ep2", "com.valvesoftware.ep2", "Half-Life 2: Episode Two", 420, "Half-Life 2", "ep2"},
    {"lostcoast", "com.valvesoftware.lostcoast", "Half-Life 2: Lost Coast", 340, "Half-Life 2", "lostcoast"},
    {"tf", "com.valvesoftware.tf", "Team Fortress 2", 440, "Team Fortress 2", "tf"},
    {"hl2mp", "com.valvesoftware.hl2mp", "Half-Life 2: Deathmatch", 320, "Half-Life 2 Deathmatch", "hl2mp"},
    {"dod", "com.valvesoftware.dod", "Day of Defeat: Source", 300, "Day of Defeat Source", "dod"},
    {"portal", "com.valvesoftware.portal", "Portal", 400, "Portal", "portal"},
    {"portal2", "com.valvesoftware.portal2", "Portal 2", 620, "Portal 2", "portal2"},
    {"left4dead", "com.valvesoftware.left4dead", "Left 4 Dead", 500, "left 4 dead", "left4dead"},
    {"left4dead2", "com.valvesoftware.left4dead2", "Left 4 Dead 2", 550, "Left 4 Dead 2", "left4dead2"},
    {"csgo", "com.valvesoftware.csgo", "Counter-Strike: Global Offensive", 730, "Counter-Strike Global Offensive", "csgo"},
    {"hl1", "com.valvesoftware.hl1", "Half-Life: Source", 280, "Half-Life 2", "hl1"},
    {"hl1mp", "com.valvesoftware.hl1mp", "Half-Life Deathmatch: Source", 360, "Half-Life 1 Source Deathmatch", "hl1mp"},
    {"swarm", "com.valvesoftware.swarm", "Alien Swarm", 630, "Alien Swarm", "swarm"},
    {"bms", "com.crowbarcollective.bms", "Black Mesa", 362890, "Black Mesa", "bms"},
    {"infra", "com.loisteinteractive.infra", "INFRA", 251110, "infra", "infra"},
    {"zps", "com.zombiepanicsource.zps", "Zombie Panic! Source", 17500, "Zombie Panic Source", "zps"},
    {"insurgency", "com.newworldinteractive.insurgency", "Insurgency", 222880, "insurgency2", "insurgency"},
    {"doi", "com.newworldinteractive.doi", "Day of Infamy", 447820, "dayofinfamy", "doi"},
    {"neotokyo", "com.studioradi8.neotokyo", "NEOTOKYO", 244630, "NEOTOKYO", "NeotokyoSource"},
});
// clang-format on

}  // namespace

std::span<const KnownGame> known_games() {
    return game_table;
}

const KnownGame* find_known_game(std::string_view name) {
    const auto found = std::ranges::find_if(known_games(), [&](const KnownGame& game) {
        return equals_ignoring_case(game.alias, name) || equals_ignoring_case(game.id, name) ||
               equals_ignoring_case(game.folder, name) || std::to_string(game.app) == name;
    });
    return found == known_games().end() ? nullptr : &*found;
}

Game installed_at(const KnownGame& known, Path folder) {
    return {std::string{known.alias}, std::string{known.id}, std::string{known.title}, known.app, std::move(folder)};
}

std::string id_of_folder(const Path& folder) {
    const auto name_of = [](const Path& path) { return store::id_segment(to_text(path.filename())); };
    const auto above = folder.parent_path();
    if (name_of(above) == "sourcemods") return "local.mods." + name_of(folder);
    if (name_of(above.parent_path()) == "common" && name_of(above.parent_path().parent_path()) == "steamapps") {
        return fmt::format("com.steampowered.{}.{}", name_of(above), name_of(folder));
    }
    return "local.games." + name_of(folder);
}

}  // namespace dh::source
