#include "platforms/source/mount/mounter.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "platforms/source/mount/game_folder.hpp"
#include "platforms/source/mount/owners.hpp"
#include "platforms/source/mount/search_paths.hpp"

namespace dh::source {

namespace {

std::string describe_installed(const std::vector<Game>& games, const Steam& steam) {
    if (steam.libraries().empty()) return "Steam was not found (DH_STEAM_ROOT can name its folder)";
    std::vector<std::string> aliases;
    aliases.reserve(games.size());
    for (const auto& game : games) aliases.push_back(game.alias);
    return games.empty() ? "Steam has no Source game" : "Steam has " + join(aliases, ", ");
}

}  // namespace

archive::Layer lone_archive_layer(const Path& file) {
    auto layer = addon_layer(file);
    layer.name = valid_utf8(to_text(file.filename()));
    return layer;
}

Mounter::Mounter(WarmContent& warm, const std::optional<Path>& steam_root, Progress& progress)
    : warm_(warm),
      progress_(progress),
      steam_(steam_root ? std::vector{*steam_root} : usual_steam_roots(), progress.warnings()) {
    if (steam_root && steam_.libraries().empty()) {
        progress.warnings().add("steamMissing", "steamRoot", "{} is set as Steam's folder, but has no steamapps.",
                                to_text(*steam_root));
    }
}

std::optional<Game> Mounter::default_game() const {
    return steam_.find(known_games().front());
}

std::optional<WorkshopItem> Mounter::find_item(const Reference& reference) const {
    if (const auto id = to_steam_id(reference.text)) {
        if (auto folder = steam_.find_workshop_item(*id)) return WorkshopItem{*id, std::move(*folder)};
    }
    const auto id = reference.path && os::is_folder(*reference.path) ? workshop_item_in(*reference.path) : std::nullopt;
    if (!id || !reference.path) return std::nullopt;
    return WorkshopItem{*id, *reference.path};
}

Content Mounter::find(const Reference& reference) const {
    const auto* known = find_known_game(reference.text);
    if (auto game = known != nullptr ? steam_.find(*known) : std::nullopt) return std::move(*game);
    if (auto item = find_item(reference)) return std::move(*item);
    if (reference.path && os::is_folder(*reference.path)) return game_in(*reference.path, progress_.warnings());
    if (reference.path && os::is_file(*reference.path)) return *reference.path;
    if (reference.path && reference.text.find_first_of("/\\") != std::string::npos) {
        throw Error{Code::game_missing, "There is no folder or archive {}.", to_text(*reference.path)};
    }

    const auto games = steam_.games();
    const auto other = std::ranges::find_if(games, [&](const Game& game) {
        const auto is_it = [&](const std::string& name) { return equals_ignoring_case(name, reference.text); };
        return is_it(game.alias) || is_it(game.id) || is_it(game.title) ||
               (game.app != 0 && is_it(std::to_string(game.app)));
    });
    if (other != games.end()) return *other;
    if (known != nullptr)
        throw Error{Code::game_missing, "{} is not installed: {}.", known->title, describe_installed(games, steam_)};
    throw Error{Code::game_missing, "{} is no installed game, folder or archive: {}.", reference.text,
                describe_installed(games, steam_)};
}

LayerPlan Mounter::plan_contents(const std::vector<Content>& contents) const {
    LayerPlan plan;
    for (const auto& content : contents) {
        if (const auto* game = std::get_if<Game>(&content)) {
            plan_game_content(plan, *game, steam_, progress_.warnings());
        } else if (const auto* item = std::get_if<WorkshopItem>(&content)) {
            const auto garrys_mod = default_game();
            plan.add_item(item->folder, workshop_layer(item->id), garrys_mod ? unpacked_items_of(*garrys_mod) : "");
        } else {
            // One that the user named must open, so it is tried here, where that can throw.
            const auto& file = std::get<Path>(content);
            std::ignore = warm_.archive(file, progress_.stop());
            plan.add_archive(file, lone_archive_layer(file));
        }
    }
    return plan;
}

std::vector<archive::Layer> Mounter::mount(const std::vector<Content>& contents,
                                           const std::vector<Content>& in_front) const {
    auto plan = plan_contents(in_front);
    LayerPlan addons;
    const auto* first = contents.empty() ? nullptr : std::get_if<Game>(contents.data());
    in_parallel({
        [&] { plan.append(plan_contents(contents)); },
        [&] {
            if (first != nullptr) plan_addons(addons, *first, steam_);
        },
    });
    plan.append(std::move(addons));
    return plan.open(warm_, progress_);
}

archive::FileStack Mounter::peek_into(const Game& game) const {
    Progress unwatched{progress_.stop()};
    LayerPlan plan;
    plan_game_content(plan, game, steam_, unwatched.warnings());
    return archive::FileStack{plan.open(warm_, unwatched)};
}

std::vector<Supplier> Mounter::find_suppliers(std::vector<std::string> paths) const {
    if (paths.empty()) return {};
    struct Candidate {
        Game game;
        std::vector<std::string> has;
    };
    std::vector<Candidate> candidates;
    std::ranges::sort(paths);
    for (auto& game : steam_.games()) {
        const auto stack = peek_into(game);
        auto& candidate = candidates.emplace_back(Candidate{std::move(game)});
        std::ranges::copy_if(paths, std::back_inserter(candidate.has),
                             [&](const auto& path) { return !stack.layers_with(path).empty(); });
    }

    // Nearly every game has Half-Life 2's files, so each counts only for what the better ones lack.
    std::vector<Supplier> suppliers;
    while (true) {
        const auto best =
            std::ranges::max_element(candidates, {}, [](const Candidate& candidate) { return candidate.has.size(); });
        if (best == candidates.end() || best->has.empty()) return suppliers;
        const auto supplied = best->has;
        suppliers.push_back({best->game, supplied.size()});
        for (auto& candidate : candidates) {
            std::erase_if(candidate.has, [&](const auto& path) { return std::ranges::binary_search(supplied, path); });
        }
    }
}

}  // namespace dh::source
