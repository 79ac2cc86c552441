#include "tests/support/steam_install.hpp"

#include <fmt/core.h>

#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "platforms/source/sample/sample_game.hpp"

namespace dh::test {

namespace {

/// `count` files of layer `layer`, with paths as long as real ones and about forty to a folder.
Files filler(std::size_t layer, std::size_t count) {
    constexpr std::array<std::pair<const char*, const char*>, 4> kinds{
        {{"materials/models", "vtf"}, {"materials", "vmt"}, {"models", "mdl"}, {"sound/ambient", "wav"}}};
    Files files;
    for (std::size_t file = 0; file < count; ++file) {
        const auto& [top, extension] = kinds[file / 40 % kinds.size()];
        files[fmt::format("{}/props_pack{}/group{}/item_number_{}.{}", top, layer, file / 40, file, extension)] =
            "content";
    }
    return files;
}

/// The share of `total` that part `index` of `parts` gets.
std::size_t share(std::size_t total, std::size_t index, std::size_t parts) {
    return total * (index + 1) / parts - total * index / parts;
}

void add_maps(Files& files, std::size_t layer, std::size_t count) {
    constexpr std::array prefixes{"gm", "ttt", "rp", "de", "cp", "misc"};
    const std::string header{chars_of(source::sample::MapImage{}.serialize())};
    for (std::size_t map = 0; map < count; ++map) {
        const auto name = fmt::format("{}_place{}_{}", prefixes[(layer + map) % prefixes.size()], layer, map);
        files[fmt::format("maps/{}.bsp", name)] = header;
        if (map % 2 == 0) files[fmt::format("maps/thumb/{}.png", name)] = "picture";
    }
}

}  // namespace

std::string gameinfo_text(std::string_view search_paths, source::AppId app) {
    return fmt::format("GameInfo {{ game \"A Game\" FileSystem {{ SteamAppId {} SearchPaths {{\n{}\n}} }} }}", app,
                       search_paths.empty() ? "game |gameinfo_path|." : search_paths);
}

SteamLibrary::SteamLibrary(Path root) : root_(std::move(root)) {
    os::create_folders(root_ / "steamapps");
    root_ = os::real_path(root_);
}

Path SteamLibrary::install(source::AppId app, std::string_view install_folder, std::string_view folder,
                           std::string_view search_paths) const {
    write_files(root_ / "steamapps",
                {{fmt::format("appmanifest_{}.acf", app),
                  fmt::format(R"("AppState" {{ "appid" "{}" "installdir" "{}" }})", app, install_folder)}});
    auto game = root_ / "steamapps" / "common" / to_path(install_folder) / to_path(folder);
    write_files(game, {{"gameinfo.txt", gameinfo_text(search_paths, app)}});
    return game;
}

Path SteamLibrary::install(std::string_view alias, std::string_view search_paths) const {
    const auto& known = *source::find_known_game(alias);
    return install(known.app, known.install_folder, known.folder, search_paths);
}

Path SteamLibrary::install_garrys_mod() const {
    return install("gmod", R"(
        game+mod garrysmod/addons/*
        game+mod garrysmod/garrysmod.vpk
        game |all_source_engine_paths|sourceengine/hl2_misc.vpk
        mod+mod_write |gameinfo_path|.
        game+game_write garrysmod
        gamebin garrysmod/bin
        game |all_source_engine_paths|sourceengine
        platform |all_source_engine_paths|platform
        game+download garrysmod/download)");
}

Path SteamLibrary::item_folder(std::uint64_t item, source::AppId app) const {
    return root_ / "steamapps" / "workshop" / "content" / std::to_string(app) / std::to_string(item);
}

void generate_install(const Path& folder, const InstallSize& size) {
    const SteamLibrary main{folder / "Steam"};
    const SteamLibrary second{folder / "Second Drive"};
    write_files(main.root(),
                {{"steamapps/libraryfolders.vdf",
                  fmt::format(R"("libraryfolders" {{ "1" {{ "path" "{}" }} }})", second.root().generic_string())}});

    // Folders are the game's own, the games that it mounts, and then loose addons.
    const auto game = main.install_garrys_mod();
    std::vector folders{game, game.parent_path() / "sourceengine"};
    std::string depots;
    for (const auto& known : source::known_games().subspan(1, std::min<std::size_t>(12, size.folders - 2))) {
        folders.push_back(second.install(known.alias));
        depots += fmt::format("{} 1\n", known.folder);
    }
    write_files(game, {{"cfg/mountdepots.txt", fmt::format("gamedepotsystem {{ {} }}", depots)}});
    const auto game_folders = folders.size();
    while (folders.size() < size.folders)
        folders.push_back(game / "addons" / fmt::format("loose_addon_{}", folders.size()));

    // Two thirds of the maps are loose, as the games ship theirs.
    const auto archives = size.vpk_sets + size.addons;
    const auto loose_maps = size.maps * 2 / 3;
    parallel_for(size.folders + archives, [&](std::size_t layer) {
        if (layer < size.folders) {
            auto files = filler(layer, share(size.loose_files, layer, size.folders));
            add_maps(files, layer, share(loose_maps - 1, layer, size.folders));
            write_files(folders[layer], files);
            return;
        }
        const auto archive = layer - size.folders;
        auto files = filler(layer, share(size.files - size.loose_files, archive, archives));
        if (archive < size.vpk_sets) {
            write_vpk(folders[archive % game_folders] / fmt::format("pack{}", archive), files, {.chunks = 3});
            return;
        }
        const auto addon = archive - size.vpk_sets;
        add_maps(files, layer, share(size.maps - loose_maps, addon, size.addons));
        const auto item = main.item_folder(100'000'000 + addon);
        const auto title = fmt::format("Addon {}", addon);
        if (addon % 20 == 19) {
            write_file(item / "1_legacy.bin", make_legacy_gma(title, files));
        } else {
            write_file(item / "addon.gma", make_gma(title, files));
        }
    });
    for (const auto& [path, bytes] : source::sample::sample_game()) {
        if (path != "gameinfo.txt") write_file(game / path, bytes);
    }
}

}  // namespace dh::test
