#include "clients/cli/command.hpp"
#include "protocol/content.hpp"
#include "protocol/json.hpp"
#include "protocol/options/content.hpp"

namespace dh::cli {

namespace {

void list_games(Invocation& invocation) {
    const auto json = invocation.ask("list.games");
    invocation.warn(json);
    invocation.console.result(json);
    const auto list = protocol::from_json<protocol::GameList>(json);
    if (list.games.empty()) {
        invocation.console.say(
            list.libraries.empty()
                ? "Steam was not found. DH_STEAM_ROOT can name its folder, and --game takes any folder."
                : "No Source game is installed in " + join(list.libraries, " or ") + ".");
        return;
    }
    std::vector<std::vector<std::string>> rows{{"GAME", "TITLE", "ID", "FOLDER"}};
    for (const auto& game : list.games) rows.push_back({game.alias, game.title, game.id, game.folder});
    invocation.console.say_table(rows);
}

}  // namespace

void list_maps(Invocation& invocation) {
    const auto json = invocation.ask("list.maps");
    invocation.warn(json);
    invocation.console.result(json);
    if (invocation.console.is_json()) return;

    const auto list = protocol::from_json<protocol::MapList>(json);
    std::vector<std::vector<std::string>> rows{{"MAP", "BSP", "SIZE", "THUMBNAIL", "CATEGORY", "LAYER"}};
    for (const auto& map : list.maps) {
        rows.push_back({map.name, map.version ? std::to_string(*map.version) : "none",
                        fmt::format("{:.1f} MB", static_cast<double>(map.size) / 1e6), map.thumbnail ? "yes" : "no",
                        map.category + (map.hidden ? " (hidden)" : ""),
                        map.layer + (map.addon_title ? fmt::format(" \"{}\"", *map.addon_title) : "")});
    }
    if (!list.maps.empty()) invocation.console.say_table(rows);
    invocation.console.say(fmt::format("{} in {}.", counted(list.maps.size(), "map"), counted(list.layers, "layer")));
}

std::vector<Command> list_commands() {
    return {
        {.words = "list", .summary = "List games or maps."},
        {.words = "list games",
         .summary = "List the installed Source games and sourcemods.",
         .examples = {"dh list games", "DH_STEAM_ROOT=/mnt/games/Steam dh list games --json"},
         .parameters = protocol::parameters_of<protocol::CallerContext>(),
         .run = list_games},
        {.words = "list maps",
         .summary = "List a game's maps, its addons' included.",
         .examples = {"dh list maps", "dh list maps --game tf --json"},
         .parameters = protocol::parameters_of<protocol::ListMapsOptions>(),
         .run = list_maps},
    };
}

}  // namespace dh::cli
