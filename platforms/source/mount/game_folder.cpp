#include "platforms/source/mount/game_folder.hpp"

#include <algorithm>
#include <array>

#include "core/os/file.hpp"
#include "platforms/source/formats/key_values.hpp"

namespace dh::source {

namespace {

std::string name_of(const Path& path) {
    return lower(to_text(path.filename()));
}

bool has_content(const Path& folder) {
    return std::ranges::any_of(os::list_folder(folder), [](const os::FolderEntry& entry) {
        const auto name = lower(entry.name);
        return is_one_of(name, {"materials", "models", "sound"}) || name.ends_with("_dir.vpk");
    });
}

/// Of an install such as Half-Life 2's, which holds several: the one that it is named for.
Path main_game_folder(const Path& install, const std::vector<Path>& folders) {
    for (const auto& known : known_games()) {
        if (!equals_ignoring_case(known.install_folder, to_text(install.filename()))) continue;
        if (const auto own = std::ranges::find(folders, lower(known.folder), name_of); own != folders.end())
            return *own;
    }
    const auto other_than_base =
        std::ranges::find_if(folders, [](const Path& folder) { return name_of(folder) != "hl2"; });
    return other_than_base == folders.end() ? folders.front() : *other_than_base;
}

}  // namespace

bool is_regional(std::string_view name) {
    constexpr std::array endings{"_lv",     "_french",   "_german", "_italian", "_spanish",  "_russian",
                                 "_polish", "_japanese", "_korean", "_koreana", "_schinese", "_tchinese"};
    return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

bool has_gameinfo(const Path& folder) {
    return os::find_ignoring_case(folder, gameinfo_name).has_value();
}

std::vector<Path> game_folders_in(const Path& parent) {
    std::vector<Path> folders;
    for (const auto& [name, kind] : os::list_folder(parent)) {
        if (kind == os::FileKind::folder && has_gameinfo(parent / to_path(name)))
            folders.push_back(parent / to_path(name));
    }
    return folders;
}

const KnownGame* known_owner_of(const Path& folder) {
    auto name = name_of(folder);
    const auto ending = name.substr(std::min(name.rfind('_'), name.size()));
    const bool is_part = ending.starts_with("_dlc") || ending == "_hd" || ending == "_english" ||
                         ending == "_complete" || is_regional(name);
    if (is_part) name.resize(name.size() - ending.size());
    const auto found = std::ranges::find_if(
        known_games(), [&](const KnownGame& game) { return equals_ignoring_case(game.folder, name); });
    return found == known_games().end() ? nullptr : &*found;
}

Game unknown_game_in(const Path& folder, Warnings& warnings) {
    const auto info = read_main_block(folder, gameinfo_name, warnings);
    const auto title = info.get("game").empty() ? to_text(folder.filename()) : std::string{info.get("game")};
    return {
        .alias = valid_utf8(name_of(folder)), .id = id_of_folder(folder), .title = valid_utf8(title), .folder = folder};
}

Game game_in(const Path& folder, Warnings& warnings) {
    auto own = os::real_path(folder);
    if (!has_gameinfo(own) && !has_content(own) && !os::find_ignoring_case(own, "maps")) {
        if (const auto inner = game_folders_in(own); !inner.empty()) {
            own = main_game_folder(own, inner);
        } else if (const auto all = os::list_folder(own); all.size() == 1 && has_content(own / to_path(all[0].name))) {
            // Windows unpacks a zip into a folder of its name, around the one that it has.
            own /= to_path(all[0].name);
        }
    }
    const auto* known = known_owner_of(own);
    if (known != nullptr && name_of(own) == lower(known->folder) && has_gameinfo(own)) return installed_at(*known, own);
    return unknown_game_in(own, warnings);
}

Surroundings surroundings_of(const Path& map) {
    return name_of(map.parent_path()) == "maps" ? surroundings_of_content(map.parent_path().parent_path())
                                                : Surroundings{};
}

Surroundings surroundings_of_content(const Path& folder) {
    if (has_gameinfo(folder)) return {.game = folder};

    Surroundings around;
    if (has_content(folder)) around.content = folder;
    const auto above = folder.parent_path();
    const bool is_addon = name_of(above) == "custom" || name_of(above) == "addons";
    const auto game = is_addon ? above.parent_path() : above;
    if ((is_addon || name_of(folder) == "download") && has_gameinfo(game)) around.game = game;
    return around;
}

}  // namespace dh::source
