#include "platforms/source/mount/steam.hpp"

#include <algorithm>
#include <charconv>

#include "core/os/process.hpp"
#include "platforms/source/formats/key_values.hpp"
#include "platforms/source/mount/game_folder.hpp"
#include "platforms/source/mount/written_path.hpp"

namespace dh::source {

std::optional<std::uint64_t> to_steam_id(std::string_view text) {
    std::uint64_t id = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{id} : std::nullopt;
}

std::optional<std::uint64_t> workshop_item_in(const Path& folder) {
    const auto content = folder.parent_path().parent_path();
    const bool is_workshop = content.filename() == "content" && content.parent_path().filename() == "workshop";
    return is_workshop ? to_steam_id(to_text(folder.filename())) : std::nullopt;
}

std::vector<Path> usual_steam_roots() {
    using enum os::RegistryHive;
    std::vector<Path> roots;
    for (const auto& registered : {os::registry_text(user, R"(Software\Valve\Steam)", "SteamPath"),
                                   os::registry_text(machine, R"(SOFTWARE\WOW6432Node\Valve\Steam)", "InstallPath"),
                                   os::registry_text(machine, R"(SOFTWARE\Valve\Steam)", "InstallPath")}) {
        if (registered) roots.push_back(to_path(*registered));
    }
    if (const auto programs = os::environment_variable("ProgramFiles(x86)"))
        roots.push_back(to_path(*programs) / "Steam");
    roots.push_back(os::data_folder() / "Steam");
    for (const auto* below_home :
         {".local/share/Steam", ".steam/steam", ".steam/root", ".steam/debian-installation",
          ".var/app/com.valvesoftware.Steam/.local/share/Steam", ".var/app/com.valvesoftware.Steam/data/Steam",
          "snap/steam/common/.local/share/Steam"}) {
        roots.push_back(os::home_folder() / below_home);
    }
    return roots;
}

Steam::Steam(const std::vector<Path>& roots, Warnings& warnings) : warnings_(warnings) {
    for (const auto& root : roots) {
        if (!os::is_folder(root)) continue;
        add_library(root);
        for (const auto* list : {"steamapps/libraryfolders.vdf", "config/libraryfolders.vdf"}) {
            for (const auto& entry : read_main_block(root, list, warnings, Escapes::on).children) {
                // Before 2021 a library was only its path, among other settings.
                const auto written = entry.is_block ? entry.get("path") : entry.value;
                const auto folder = to_steam_id(entry.key) ? find_written_path(root, written, warnings) : std::nullopt;
                if (folder) add_library(*folder);
            }
        }
    }
}

void Steam::add_library(const Path& folder) {
    const bool is_steamapps = equals_ignoring_case(to_text(folder.filename()), "steamapps");
    const auto steamapps = is_steamapps ? folder : os::find_ignoring_case(folder, "steamapps");
    if (!steamapps) return;
    auto real = os::real_path(*steamapps);
    if (!std::ranges::contains(libraries_, real)) libraries_.push_back(std::move(real));
}

std::optional<Path> Steam::app_folder_in(const Path& library, AppId app) const {
    const auto manifest = read_main_block(library, fmt::format("appmanifest_{}.acf", app), warnings_, Escapes::on);
    const auto name = manifest.get("installdir");
    const bool is_one_name = !name.empty() && name != ".." && name.find_first_of("/\\") == std::string_view::npos;
    return is_one_name ? os::find_ignoring_case(library, fmt::format("common/{}", name)) : std::nullopt;
}

std::optional<Path> Steam::app_folder(AppId app) const {
    for (const auto& library : libraries_) {
        if (auto folder = app_folder_in(library, app)) return folder;
    }
    return std::nullopt;
}

std::optional<Game> Steam::find(const KnownGame& known) const {
    if (const auto install = app_folder(known.app)) {
        if (const auto folder = os::find_ignoring_case(*install, known.folder)) return installed_at(known, *folder);
    }
    // The episodes now come with Half-Life 2, and copied games have no manifest. What an uninstall leaves has no
    // gameinfo.txt.
    for (const auto& library : libraries_) {
        const auto folder =
            os::find_ignoring_case(library, fmt::format("common/{}/{}", known.install_folder, known.folder));
        if (folder && has_gameinfo(*folder)) return installed_at(known, *folder);
    }
    return std::nullopt;
}

std::vector<Game> Steam::games() const {
    std::vector<Game> games;
    for (const auto& known : known_games()) {
        if (auto game = find(known)) games.push_back(std::move(*game));
    }
    const auto add_games_in = [&](const Path& parent, AppId app) {
        for (const auto& folder : game_folders_in(parent)) {
            // Most games carry a copy of Half-Life 2, and some keep their add-ons in folders like a game's.
            if (app != 0 && known_owner_of(folder) != nullptr) continue;
            auto game = unknown_game_in(folder, warnings_);
            game.app = app;
            games.push_back(std::move(game));
        }
    };
    for (const auto& library : libraries_) {
        for (const auto& entry : os::list_folder(library)) {
            const auto id = to_steam_id(without_suffix(without_prefix(entry.name, "appmanifest_"), ".acf"));
            const auto install = id ? app_folder_in(library, static_cast<AppId>(*id)) : std::nullopt;
            if (id && install) add_games_in(*install, static_cast<AppId>(*id));
        }
    }
    for (const auto& library : libraries_) {
        if (const auto mods = os::find_ignoring_case(library, "sourcemods")) add_games_in(*mods, 0);
    }
    return games;
}

std::map<std::uint64_t, Path> Steam::workshop_items(AppId app) const {
    std::map<std::uint64_t, Path> items;
    for (const auto& library : libraries_) {
        const auto content = library / "workshop" / "content" / std::to_string(app);
        for (const auto& entry : os::list_folder(content)) {
            if (const auto id = to_steam_id(entry.name)) items.try_emplace(*id, content / entry.name);
        }
    }
    return items;
}

std::optional<Path> Steam::find_workshop_item(std::uint64_t item) const {
    for (const auto& library : libraries_) {
        const auto content = library / "workshop" / "content";
        for (const auto& app : os::list_folder(content)) {
            auto folder = content / to_path(app.name) / std::to_string(item);
            if (os::is_folder(folder)) return folder;
        }
    }
    return std::nullopt;
}

}  // namespace dh::source
