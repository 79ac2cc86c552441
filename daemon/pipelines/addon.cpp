#include "daemon/pipelines/addon.hpp"

#include "core/archive/zip.hpp"
#include "core/store/output_folder.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "protocol/addon_register.hpp"

namespace dh::embedded {
std::string_view gmod_addon();
}

namespace dh::daemon::pipelines {

namespace {

Path garrysmod_folder(const protocol::AddonOptions& options, WarmState& warm, Progress& progress) {
    if (options.game && !is_one_of(lower(*options.game), {"gmod", "com.facepunch.gmod"})) {
        const auto given = resolve_path(options, *options.game, "game");
        // People name the folder above it as often.
        for (const auto& folder : {os::find_ignoring_case(given, "garrysmod").value_or(given), given}) {
            if (os::is_folder(folder) && os::find_ignoring_case(folder, "gameinfo.txt")) return os::real_path(folder);
        }
        if (protocol::read_addon_register(warm.home).games.contains(to_text(os::real_path(given))))
            return os::real_path(given);
        throw Error{Code::game_missing, "{} is no garrysmod folder: it has no gameinfo.txt.", *options.game};
    }
    if (const auto game = make_mounter(options, warm, progress).default_game()) return os::real_path(game->folder);
    if (auto game = protocol::sole_addon_game(warm.home)) return *game;
    throw Error{Code::game_missing, "Garry's Mod was not found. Name its garrysmod folder with --game."};
}

/// With `files`, or with none of ours.
protocol::AddonResult set_addon(const protocol::AddonOptions& options, const archive::FileSource* files,
                                WarmState& warm, Progress& progress) {
    const auto game = garrysmod_folder(options, warm, progress);
    const auto root = game / "addons" / "digitalheaven";
    if (files != nullptr || os::is_folder(root)) {
        store::OutputFolder folder{root, progress};
        if (files != nullptr) {
            files->list("", archive::Depth::all, [&](std::string_view path) {
                if (const auto file = files->find(path)) folder.put(std::string{path}, file->open({}));
            });
        }
        folder.claim("addon", {});
        const bool has_edits = store::OutputFolder::commit(std::array{&folder}).kept > 0;
        if (files == nullptr && !has_edits) os::remove_file(store::OutputFolder::index_in(root));
    }
    if (files == nullptr) os::remove_empty_folder(root);

    const std::scoped_lock lock{warm.register_mutex};
    auto addons = protocol::read_addon_register(warm.home);
    addons.games.erase(to_text(game));
    if (files != nullptr) {
        const auto absolute = [&](const std::optional<std::string>& path) {
            return path ? std::optional{to_text(resolve_path(options, *path, "A setting"))} : path;
        };
        const auto& given = options.settings;
        addons.games[to_text(game)] = {.workspace_root = absolute(given.workspace_root),
                                       .steam_root = absolute(given.steam_root),
                                       .avatars_folder = absolute(given.avatars_folder)};
    }
    protocol::write_addon_register(warm.home, addons);
    protocol::AddonResult result{.folder = to_text(root)};
    for (const auto& [folder, settings] : addons.games) result.games.push_back(folder);
    return result;
}

}  // namespace

protocol::AddonResult install_addon(const protocol::AddonOptions& options, WarmState& warm, Progress& progress) {
    const archive::Zip files{{Buffer{embedded::gmod_addon()}, "The addon"}};
    return set_addon(options, &files, warm, progress);
}

protocol::AddonResult uninstall_addon(const protocol::AddonOptions& options, WarmState& warm, Progress& progress) {
    return set_addon(options, nullptr, warm, progress);
}

}  // namespace dh::daemon::pipelines
