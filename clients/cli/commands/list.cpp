#include "clients/cli/command.hpp"
#include "protocol/imports.hpp"
#include "protocol/json.hpp"
#include "protocol/options/import.hpp"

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

void list_imports(Invocation& invocation) {
    constexpr std::array reasons{"stale: made by an older importer", "stale: the map has changed",
                                 "stale: content that it uses has changed", "stale: some of its files are gone"};
    const auto json = invocation.ask("list.imports");
    invocation.warn(json);
    invocation.console.result(json);
    std::vector<std::vector<std::string>> rows{{"MAP", "STATE", "FILE"}};
    for (const auto& entry : protocol::from_json<protocol::ImportList>(json).imports)
        rows.push_back({entry.name,
                        entry.reason            ? reasons[static_cast<std::size_t>(*entry.reason)]
                        : entry.sources_checked ? "current"
                                                : "current importer, sources unknown",
                        entry.file});
    rows.size() > 1 ? invocation.console.say_table(rows)
                    : invocation.console.say("No map was imported there; --out names another folder.");
}

std::vector<std::string> row_of(const Json& map) {
    std::vector<std::string> row;
    row.reserve(6);
    row.push_back(map.at("name"));
    row.push_back(map.contains("version") ? std::to_string(map.at("version").get<int>()) : "none");
    row.push_back(fmt::format("{:.1f} MB", map.at("size").get<double>() / 1e6));
    row.emplace_back(map.contains("thumbnail") ? "yes" : "no");
    row.push_back(map.at("category"));
    if (map.at("hidden")) row.back() += " (hidden)";
    row.push_back(map.at("layer"));
    if (map.contains("addonTitle")) row.back() += fmt::format(" \"{}\"", map.at("addonTitle").get<std::string>());
    return row;
}

}  // namespace

void list_maps(Invocation& invocation) {
    const auto json = invocation.ask("list.maps");
    invocation.warn(json);
    invocation.console.result(json);
    if (invocation.console.is_json()) return;

    // Straight from the JSON: a copy into structs would be a tenth of this command's time.
    std::vector<std::vector<std::string>> rows{{"MAP", "BSP", "SIZE", "THUMBNAIL", "CATEGORY", "LAYER"}};
    for (const auto& map : json.at("maps")) rows.push_back(row_of(map));
    if (rows.size() > 1) invocation.console.say_table(rows);
    invocation.console.say(
        fmt::format("{} in {}.", counted(rows.size() - 1, "map"), counted(json.at("layers"), "layer")));
}

std::vector<Command> list_commands() {
    return {
        {.words = "list", .summary = "List games, maps or imports."},
        {.words = "list games",
         .summary = "List the installed Source games and sourcemods.",
         .examples = {"dh list games", "DH_STEAM_ROOT=/mnt/games/Steam dh list games --json"},
         .parameters = protocol::parameters_of<protocol::CallerContext>,
         .run = list_games},
        {.words = "list maps",
         .summary = "List a game's maps, its addons' included.",
         .examples = {"dh list maps", "dh list maps --game tf --json"},
         .parameters = protocol::parameters_of<protocol::ListMapsOptions>,
         .run = list_maps},
        {.words = "list imports",
         .summary = "List the imported maps, and which of them are stale.",
         .examples = {"dh list imports", "dh list imports --out Source --json"},
         .parameters = protocol::parameters_of<protocol::ListImportsOptions>,
         .run = list_imports},
    };
}

}  // namespace dh::cli
