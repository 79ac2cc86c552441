#include <algorithm>

#include "core/os/file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/installed.hpp"

namespace dh::source {
namespace {

using namespace test;

std::string escaped(const Path& path) {
    std::string text;
    for (const char letter : to_text(path)) text += letter == '\\' || letter == '/' ? "\\\\" : std::string{letter};
    return text;
}

Strings games_of(Installed& install) {
    Strings games;
    for (const auto& game : install.run(daemon::pipelines::list_games, install.options).games)
        games.push_back(game.alias + ' ' + game.id);
    return games;
}

TEST_CASE_FIXTURE(Installed, "libraries are found in either format, skipping the dead and the networked") {
    const SteamLibrary second{temp.path("Other Drive")};
    const SteamLibrary third{temp.path("Old Style")};
    std::ignore = second.install("tf");
    std::ignore = third.install("cstrike");
    write_files(
        steam.root(),
        {{"config/libraryfolders.vdf", fmt::format(R"("libraryfolders" {{ "0" {{ "path" "{}" }} "1" {{ "path" "{}" }}
                                   "2" {{ "path" "Q:\\Gone" }} "3" {{ "path" "\\\\server.invalid\\share" }} }})",
                                                   escaped(steam.root()), escaped(second.root()))},
         {"steamapps/libraryfolders.vdf",
          fmt::format(R"("LibraryFolders" {{ "TimeNextStatsReport" "1" "1" "{}" }})", escaped(third.root()))}});

    CHECK(games_of(*this) ==
          Strings{"gmod com.facepunch.gmod", "cstrike com.valvesoftware.cstrike", "tf com.valvesoftware.tf"});
    CHECK(warning_codes() == Strings{"networkPath"});
    CHECK(run(daemon::pipelines::list_games, options).libraries.size() == 3);
}

TEST_CASE_FIXTURE(Installed, "every Source game gets an owner, and leftovers are no game") {
    const auto hl2 = steam.install(half_life_2_app, "Renamed Install", "hl2");
    std::ignore = steam.install(123, "Some Game", "thegame");
    write_files(steam.root() / "steamapps", {{"common/Some Game/hl2/gameinfo.txt", gameinfo_text("")},
                                             {"common/Half-Life 2/ep2/gameinfo.txt", gameinfo_text("")},
                                             {"common/Team Fortress 2/tf/cfg/config.cfg", ""},
                                             {"appmanifest_9.acf", R"(AppState { installdir ".." })"},
                                             {"sourcemods/My Mod/GameInfo.txt", gameinfo_text("")}});
    CHECK(games_of(*this) == Strings{"gmod com.facepunch.gmod", "hl2 com.valvesoftware.hl2",
                                     "ep2 com.valvesoftware.ep2", "thegame com.steampowered.some_game.thegame",
                                     "my mod local.mods.my_mod"});

    write_files(hl2, {{"x", ""}});
    for (const auto& name :
         {std::string{"HL2"}, std::string{"com.valvesoftware.hl2"}, to_text(hl2), to_text(hl2.parent_path())}) {
        options.game = name;
        CHECK(which("x") == Strings{"hl2 com.valvesoftware.hl2"});
    }
    options.game = "tf";
    CHECK_ERROR(which("x"),
                "game-missing: Team Fortress 2 is not installed: Steam has gmod, hl2, ep2, thegame, my mod.");
}

TEST_CASE_FIXTURE(Installed, "Garry's Mod searches itself, its mounts, and only then every addon") {
    const Files one{{"x", ""}};
    const auto engine = gmod.parent_path() / "sourceengine";
    for (const auto& set : {gmod / "garrysmod", gmod / "fallbacks", engine / "hl2_misc", engine / "content_cstrike",
                            gmod.parent_path() / "platform" / "misc"})
        write_vpk(set, one);
    for (const auto& folder :
         {gmod, gmod / "bin", gmod / "download", gmod / "addons" / "Zed", gmod / "addons" / "alpha",
          temp.path("server/dod"), steam.install("hl2"), steam.install("portal")})
        write_files(folder, one);
    write_vpk(steam.install("tf") / "tf2_misc", one);
    write_file(gmod / "addons" / "beta.gma", make_gma("", one));
    write_file(steam.item_folder(1000) / "a.gma", make_gma("", one));
    write_file(steam.item_folder(999) / "1_legacy.bin", make_legacy_gma("", one));
    write_files(gmod / "cfg",
                {{"mount.cfg", fmt::format(R"(mountcfg {{ dod "{}" }})", to_text(temp.path("server/dod")))},
                 {"mountdepots.txt", "gamedepotsystem { tf 1 hl2 1 portal 0 cstrike 1 unheard_of 1 }"},
                 {"addonnomount.txt", R"(addonnomount { "1" "999" })"}});

    CHECK(which("X") == Strings{"garrysmod/garrysmod_dir.vpk com.facepunch.gmod",
                                "sourceengine/hl2_misc_dir.vpk com.valvesoftware.hl2", "garrysmod com.facepunch.gmod",
                                "garrysmod/fallbacks_dir.vpk com.facepunch.gmod",
                                "sourceengine/content_cstrike_dir.vpk com.valvesoftware.cstrike",
                                "platform/misc_dir.vpk com.valvesoftware.source", "dod com.valvesoftware.dod",
                                "tf/tf2_misc_dir.vpk com.valvesoftware.tf", "hl2 com.valvesoftware.hl2",
                                "workshop/999 com.steamcommunity.workshop.999",
                                "workshop/1000 com.steamcommunity.workshop.1000", "addons/alpha local.addons.alpha",
                                "addons/beta.gma local.addons.beta_gma", "addons/Zed local.addons.zed",
                                "garrysmod/download local.downloads.gmod"});
    CHECK(warnings.empty());

    options.mount = {"portal"};
    CHECK(which("x").at(9) == "portal com.valvesoftware.portal");
}

TEST_CASE_FIXTURE(Installed, "a sourcemod searches its own folders and the app that it runs on") {
    const Files one{{"x", ""}};
    const auto mod = steam.root() / "steamapps" / "sourcemods" / "mymod";
    const auto base = steam.install(243730, "SDK Base", "hl2");
    write_files(mod, {{"gameinfo.txt",
                       gameinfo_text(R"(game+mod "|gameinfo_path|custom\*" game |gameinfo_path|. game_lv hl2/hl2_lv.vpk
                                                       Game |All_Source_Engine_Paths|HL2\hl2_misc.vpk game hl2 game |appid_440|tf)",
                                     243730)},
                      {"x", ""},
                      {"custom/skin/x", ""},
                      {"custom/readme.txt", ""}});
    for (const auto& set : {mod / "custom" / "pack", base / "hl2_misc"}) write_vpk(set, one);
    write_files(base, one);
    write_files(steam.install("tf"), one);

    options.game = "mymod";
    CHECK(which("x") == Strings{"custom/pack_dir.vpk local.addons.pack_dir_vpk", "custom/skin local.addons.skin",
                                "mymod local.mods.mymod", "hl2/hl2_misc_dir.vpk com.valvesoftware.hl2",
                                "hl2 com.valvesoftware.hl2", "tf com.valvesoftware.tf"});
}

TEST_CASE_FIXTURE(Installed, "later games search their downloadable content first") {
    const auto game = steam.install("portal2");
    for (const auto* folder : {"portal2", "portal2_dlc1", "portal2_dlc2"})
        write_vpk(game.parent_path() / folder / "pak01", {{"x", ""}});
    options.game = "portal2";
    CHECK(which("x").front() == "portal2_dlc2/pak01_dir.vpk com.valvesoftware.portal2");
    CHECK(which("x").size() == 3);
}

TEST_CASE_FIXTURE(Installed, "a mounted game brings its updates first and its regional packs last") {
    const auto game = steam.install("left4dead2");
    for (const auto* set : {"left4dead2/a_lv", "left4dead2/pak01", "left4dead2_dlc1/pak01", "update/pak01",
                            "left4dead2/addons/workshop/5"}) {
        write_vpk(game.parent_path() / set, {{"x", ""}}, {.chunks = 0});
    }
    write_files(gmod, {{"cfg/mountdepots.txt", "depots { left4dead2 1 }"}});
    Strings layers;
    for (const auto& copy : which("x")) layers.push_back(copy.substr(0, copy.find("_dir")));
    CHECK(layers == Strings{"update/pak01", "left4dead2_dlc1/pak01", "left4dead2/pak01", "left4dead2/a_lv"});

    os::rename_file(game / "addons/workshop/5_dir.vpk", game / "addons/workshop/5.vpk");
    options.game = "Left 4 Dead 2";
    CHECK(which("x").back() == "workshop/5 com.steamcommunity.workshop.5");
}

TEST_CASE_FIXTURE(Installed,
                  "a name that only starts like a game's is not that game's, nor is what a mod borrows the mod's") {
    const auto stories =
        steam.install(317400, "Portal Stories Mel", "portal_stories", "game |gameinfo_path|../basemod");
    write_files(stories.parent_path(),
                {{"portal_stories/x", ""}, {"basemod/x", ""}, {"basemod/gameinfo.txt", gameinfo_text("")}});
    options.game = "portal_stories";
    CHECK(which("x") == Strings{"basemod com.steampowered.portal_stories_mel.basemod",
                                "portal_stories com.steampowered.portal_stories_mel.portal_stories"});
}

TEST_CASE_FIXTURE(Installed,
                  "archives are found inside addon folders and under any name in items, which --game takes too") {
    write_file(gmod / "addons/pack/inner.gma", make_gma("", {{"x", ""}}));
    write_file(steam.item_folder(400) / "odd.gm", make_gma("", {{"x", ""}}));
    CHECK(which("x") ==
          Strings{"workshop/400 com.steamcommunity.workshop.400", "addons/pack/inner.gma local.addons.pack"});
    for (const auto& item : {std::string{"400"}, to_text(steam.item_folder(400))}) {
        options.game = item;
        CHECK(which("x").size() == 1);
    }
}

TEST_CASE_FIXTURE(Installed, "an unpacked copy from before an update is passed over") {
    write_file(steam.item_folder(2) / "2_legacy.bin", make_legacy_gma("", {{"new", ""}}));
    const auto copy = temp.path("old.gma");
    write_file(copy, make_gma("", {{"old", ""}}));
    std::filesystem::last_write_time(copy, std::filesystem::last_write_time(copy) - std::chrono::hours{24});
    os::create_folders(gmod / "cache/workshop");
    os::rename_file(copy, gmod / "cache/workshop/2.gma");
    CHECK(which("new").size() == 1);
}

TEST_CASE_FIXTURE(Installed, "a game with an empty gameinfo.txt is its own folder, with a warning") {
    write_files(gmod, {{"gameinfo.txt", ""}});
    CHECK(which("gameinfo.txt").size() == 1);
    CHECK(warning_codes() == Strings{"settingsUnreadable"});
}

TEST_CASE_FIXTURE(Installed, "mount.cfg reads the same however it was saved") {
    temp.write("Server Files/cstrike/x", "");
    auto path = to_text(temp.path("server files/CSTRIKE/"));
    std::ranges::replace(path, '/', '\\');
    const auto text = fmt::format("// Mine\r\n\"mountcfg\"\r\n{{\r\n\t\"cstrike\" \"{}\"\r\n}}", path);
    std::string utf16 = "\xff\xfe";
    for (const char letter : text) utf16 += {letter, '\0'};
    for (const auto& saved : {text, "\xef\xbb\xbf" + text, utf16}) {
        write_files(gmod, {{"CFG/Mount.cfg", saved}});
        CHECK(lower(which("x").at(0)) == "cstrike com.valvesoftware.cstrike");
    }
    write_files(gmod, {{"CFG/Mount.cfg", R"(mountcfg { tf "Q:\gone" })"}, {"x", ""}});
    which("x");
    CHECK(warning_codes() == Strings{"mountMissing"});
}

TEST_CASE_FIXTURE(Installed, "a damaged addon is named and the rest mounts; an unpacked copy is preferred") {
    write_files(steam.item_folder(1), {{"a.gma", "GMAD\x03 cut"}});
    write_file(steam.item_folder(2) / "2_legacy.bin", make_legacy_gma("", {{"x", "packed"}}));
    write_file(steam.item_folder(3) / "3_legacy.bin", make_legacy_gma("", {{"x", "packed"}}));
    write_file(gmod / "cache/workshop/2.gma", make_gma("", {{"x", "the copy"}}));
    write_files(gmod, {{"cache/workshop/3.gma", "junk"}});

    const auto copies = run(daemon::pipelines::which_file, {options, "x"}).layers;
    CHECK(std::array{copies.at(0).size, copies.at(1).size} == std::array<std::uint64_t, 2>{8, 6});
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].message == "workshop/1 is not mounted: a.gma ends in the middle of its data.");
}

CORPUS_TEST("the real files of Steam and Garry's Mod are understood") {
    Installed install;
    const auto copy = [](const char* from, const Path& to) { write_file(to, corpus_blob(from).read_all()); };
    copy("source/steam/steamapps/appmanifest_4000.acf", install.steam.root() / "steamapps/appmanifest_4000.acf");
    copy("source/steam/steamapps/appmanifest_230410.acf", install.steam.root() / "steamapps/appmanifest_230410.acf");
    copy("source/steam/steamapps/libraryfolders.vdf", install.steam.root() / "steamapps/libraryfolders.vdf");
    copy("source/garrysmod/gameinfo.txt", install.gmod / "gameinfo.txt");
    copy("source/garrysmod/cfg/mount.cfg", install.gmod / "cfg/mount.cfg");
    copy("source/garrysmod/cfg/mountdepots.txt", install.gmod / "cfg/mountdepots.txt");
    copy("source/vpk-valvepak/preload.vpk", install.gmod.parent_path() / "sourceengine/hl2_textures_dir.vpk");
    for (const auto& folder : {install.gmod / "addons" / "a", install.steam.install("cstrike")})
        write_files(folder, {{"lorem.txt", ""}});

    CHECK(install.which("lorem.txt") == Strings{"sourceengine/hl2_textures_dir.vpk com.valvesoftware.hl2",
                                                "cstrike com.valvesoftware.cstrike", "addons/a local.addons.a"});
    CHECK(install.warnings.empty());
}

}  // namespace
}  // namespace dh::source
