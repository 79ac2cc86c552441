#include "platforms/source/mount/search_paths.hpp"

#include <algorithm>

#include "core/os/file.hpp"
#include "platforms/source/formats/key_values.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/mount/game_folder.hpp"
#include "platforms/source/mount/owners.hpp"
#include "platforms/source/mount/written_path.hpp"

namespace dh::source {

namespace {

/// Loose files first, then each VPK set in it, the regional ones last.
void plan_folder(LayerPlan& plan, const Game& game, const Path& folder) {
    plan.add_loose_files(folder, game_layer(game, folder));
    auto entries = os::list_folder(folder);
    std::ranges::stable_sort(entries, {}, [](const os::FolderEntry& entry) {
        return is_regional(without_suffix(lower(entry.name), "_dir.vpk"));
    });
    for (const auto& [name, kind] : entries) {
        const auto file = folder / to_path(name);
        if (kind == os::FileKind::file && lower(name).ends_with("_dir.vpk"))
            plan.add_archive(file, game_layer(game, file));
    }
}

/// Each subfolder and archive, by name.
void plan_each_in(LayerPlan& plan, const Path& folder) {
    auto entries = os::list_folder(folder);
    std::ranges::stable_sort(entries, {}, [](const os::FolderEntry& entry) { return lower(entry.name); });
    for (const auto& [name, kind] : entries) {
        const auto place = folder / to_path(name);
        const bool is_packed_addon = is_named_as_archive(name) && !lower(name).ends_with(".zip");
        if (kind == os::FileKind::folder) plan.add_addon_folder(place, addon_layer(place));
        if (kind == os::FileKind::file && is_packed_addon) plan.add_archive(place, addon_layer(place));
    }
}

/// From Portal 2 on, games search `update` and then `<folder>_dlc<n>` first without saying so, the latest foremost.
void plan_downloadable_content(LayerPlan& plan, const Game& game) {
    std::vector<Path> folders;
    for (int number = 1;; ++number) {
        auto folder =
            game.folder.parent_path() / to_path(fmt::format("{}_dlc{}", to_text(game.folder.filename()), number));
        if (!os::is_folder(folder)) break;
        folders.push_back(std::move(folder));
    }
    const auto update = game.folder.parent_path() / "update";
    if (!folders.empty() && os::is_folder(update)) folders.push_back(update);
    for (; !folders.empty(); folders.pop_back()) plan_folder(plan, game, folders.back());
}

/// The others name binaries, places to write, and the low-violence art.
bool holds_content(const KeyValue& entry) {
    const auto key = lower(entry.key);
    return std::ranges::any_of(split(key, "+"),
                               [](std::string_view id) { return id == "game" || id == "mod" || id == "platform"; });
}

class SearchPaths {
public:
    SearchPaths(LayerPlan& plan, const Game& game, const Steam& steam, Warnings& warnings)
        : plan_(plan), game_(game), steam_(steam), warnings_(warnings) {}

    void plan(const KeyValue& file_system) {
        // A sourcemod's paths start in the app that it runs on.
        bases_ = {game_.folder.parent_path()};
        if (const auto engine = game_.app == 0 ? find_app(file_system.get("SteamAppId")) : std::nullopt)
            bases_.push_back(*engine);
        for (const auto& entry : file_system.block("SearchPaths")) {
            if (holds_content(entry)) plan_entry(trim(entry.value));
        }
    }

private:
    [[nodiscard]] std::optional<Path> find_app(std::string_view id) const {
        const auto app = to_steam_id(id);
        return app ? steam_.app_folder(static_cast<AppId>(*app)) : std::nullopt;
    }

    void plan_entry(std::string_view written) {
        const auto token_end = written.starts_with('|') ? written.find('|', 1) : std::string_view::npos;
        if (token_end == std::string_view::npos) {
            for (const auto& base : bases_) plan_place(base, std::string{written});
            return;
        }
        const auto token = lower(written.substr(1, token_end - 1));
        const auto rest = fmt::format("./{}", written.substr(token_end + 1));
        if (token == "gameinfo_path") {
            plan_place(game_.folder, rest);
        } else if (token == "all_source_engine_paths") {
            for (const auto& base : bases_) plan_place(base, rest);
        } else if (const auto app = find_app(without_prefix(token, "appid_"))) {
            plan_place(*app, rest);
        }
    }

    /// What is not there is passed over, as the games list much that is optional.
    void plan_place(const Path& base, const std::string& written) {
        if (written.ends_with('*')) {
            const auto folder = find_written_path(base, without_suffix(written, "*"), warnings_);
            const bool is_addon_tier =
                folder && game_.is_garrys_mod() && lower(to_text(folder->filename())) == "addons";
            if (folder && !is_addon_tier) plan_each_in(plan_, *folder);
        } else if (lower(written).ends_with(".vpk")) {
            auto file = find_written_path(base, written.substr(0, written.size() - 4) + "_dir.vpk", warnings_);
            if (!file) file = find_written_path(base, written, warnings_);
            if (file) plan_.add_archive(*file, game_layer(game_, *file));
        } else if (const auto folder = find_written_path(base, written, warnings_); folder && os::is_folder(*folder)) {
            plan_folder(plan_, game_, *folder);
        }
    }

    LayerPlan& plan_;
    const Game& game_;
    const Steam& steam_;
    Warnings& warnings_;
    std::vector<Path> bases_;
};

void plan_garrys_mod_mounts(LayerPlan& plan, const Game& game, const Steam& steam, Warnings& warnings) {
    for (const auto& entry : read_main_block(game.folder, "cfg/mount.cfg", warnings).children) {
        const auto folder = find_written_path(game.folder.parent_path(), entry.value, warnings);
        if (!folder || !os::is_folder(*folder)) {
            warnings.add("mountMissing", entry.key, "mount.cfg names {} for {}, which is not a folder here.",
                         entry.value, entry.key);
            continue;
        }
        const auto* known = known_owner_of(*folder) != nullptr ? known_owner_of(*folder) : find_known_game(entry.key);
        plan_folder(plan, known != nullptr ? installed_at(*known, *folder) : unknown_game_in(*folder, warnings),
                    *folder);
    }

    std::optional<std::vector<Game>> installed;
    for (const auto& entry : read_main_block(game.folder, "cfg/mountdepots.txt", warnings).children) {
        if (to_int(entry.value) == 0) continue;
        std::optional<Game> depot;
        if (const auto* known = find_known_game(entry.key)) {
            depot = steam.find(*known);
        } else {
            if (!installed) installed = steam.games();
            if (const auto other = std::ranges::find(*installed, lower(entry.key), &Game::alias);
                other != installed->end())
                depot = *other;
        }
        if (!depot) continue;
        plan_downloadable_content(plan, *depot);
        plan_folder(plan, *depot, depot->folder);
    }
}

}  // namespace

void plan_game_content(LayerPlan& plan, const Game& game, const Steam& steam, Warnings& warnings) {
    const auto info = read_main_block(game.folder, gameinfo_name, warnings);
    if (const auto* file_system = info.find("FileSystem")) {
        // Left 4 Dead 2 lists its own, after a folder of updates.
        const auto is_listed = [](const KeyValue& entry) { return lower(entry.value).contains("_dlc"); };
        if (std::ranges::none_of(file_system->block("SearchPaths"), is_listed)) plan_downloadable_content(plan, game);
        SearchPaths{plan, game, steam, warnings}.plan(*file_system);
    }
    if (info.block("FileSystem").empty() && has_gameinfo(game.folder)) {
        warnings.add("settingsUnreadable", gameinfo_name,
                     "The gameinfo.txt of {} has no FileSystem block, so only its own folder is searched.", game.title);
    }
    plan_folder(plan, game, game.folder);
    if (game.is_garrys_mod()) plan_garrys_mod_mounts(plan, game, steam, warnings);
}

std::string unpacked_items_of(const Game& game) {
    return to_text(game.folder / "cache" / "workshop");
}

void plan_addons(LayerPlan& plan, const Game& game, const Steam& steam) {
    if (game.app == 0) return;
    const auto unpacked_items = unpacked_items_of(game);
    for (const auto& [item, folder] : steam.workshop_items(game.app)) {
        plan.add_item(folder, workshop_layer(item), unpacked_items);
    }
    // Left 4 Dead 2 keeps its Workshop items as addons/workshop/<id>.vpk.
    const auto packs = game.folder / "addons" / "workshop";
    for (const auto& file : os::list_folder(packs)) {
        if (const auto item = to_steam_id(without_suffix(file.name, ".vpk")))
            plan.add_archive(packs / file.name, workshop_layer(*item));
    }
    if (const auto loose = os::find_ignoring_case(game.folder, "addons")) plan_each_in(plan, *loose);
}

}  // namespace dh::source
