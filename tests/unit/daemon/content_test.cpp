#include <thread>

#include "core/base/base64.hpp"
#include "core/os/file.hpp"
#include "platforms/source/sample/sample_game.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/installed.hpp"

namespace dh::daemon {
namespace {

using namespace test;

std::string map_of_version(std::uint32_t version) {
    return std::string{chars_of(source::sample::MapImage{.version = version}.serialize())};
}

struct Content : Installed {
    Strings maps(bool all = false) {
        Strings rows;
        for (const auto& map : run(pipelines::list_maps, {options, all}).maps) {
            rows.push_back(fmt::format("{} v{} {} {} [{}]{} {}", map.name, map.version.value_or(0), map.layer,
                                       name_of(map.source), map.category, map.hidden ? " hidden" : "",
                                       map.thumbnail_layer.value_or("-")));
        }
        return rows;
    }

    std::string cat(const std::string& path) {
        return std::string{chars_of(from_base64(run(pipelines::read_file, {{options, path}}).base64))};
    }

    /// Until then files are too new to be kept warm.
    static void let_files_settle() { std::this_thread::sleep_for(std::chrono::milliseconds{80}); }
};

TEST_CASE_FIXTURE(Content, "the catalogue has each map once, as Garry's Mod's menu files it") {
    const auto map = map_of_version(20);
    write_files(gmod, {{"maps/GM_Yard.BSP", map},
                       {"maps/d1_canals_01.bsp", ""},
                       {"maps/stub.bsp", ""},
                       {"maps/background01.bsp", map},
                       {"maps/graphs/x.bsp", map},
                       {"addons/a/maps/c12m1_hill.bsp", map},
                       {"addons/a/maps/xy_odd.bsp", map},
                       {"addons/a/maps/q_mine.bsp", map},
                       {"addons/a/gamemodes/q/q.txt", R"(q { title "Quest" maps "^other|^q_" })"}});
    write_vpk(gmod / "garrysmod", {{"maps/thumb/gm_yard.png", ""}, {"maps/thumb/ttt_inn.png", ""}});
    write_files(steam.install("hl2"), {{"maps/d1_canals_01.bsp", map_of_version(19)}});
    write_files(gmod, {{"cfg/mountdepots.txt", "depots { hl2 1 }"}});
    write_file(steam.item_folder(7) / "7_legacy.bin", make_legacy_gma("Inn", {{"maps/gm_yard.bsp", map},
                                                                              {"maps/ttt_inn.bsp", map_of_version(21)},
                                                                              {"maps/thumb/ttt_inn.png", ""}}));

    CHECK(maps() == Strings{"background01 v20 garrysmod stock [Other] hidden -",
                            "c12m1_hill v20 addons/a local [Left 4 Dead 2] -",
                            "d1_canals_01 v19 hl2 stock [Half-Life 2] -",
                            "gm_yard v20 garrysmod stock [Sandbox] garrysmod/garrysmod_dir.vpk",
                            "q_mine v20 addons/a local [Quest] -",
                            "ttt_inn v21 workshop/7 workshop [Trouble in Terrorist Town] workshop/7",
                            "xy_odd v20 addons/a local [Other] -"});
    CHECK(maps(true).at(5) == "stub v0 garrysmod stock [Other] -");
}

TEST_CASE_FIXTURE(Content, "an edited file, a new addon and a replaced VPK show in the next job") {
    write_files(gmod, {{"loose.txt", "old"}, {"maps/gm_a.bsp", map_of_version(19)}});
    write_vpk(gmod / "garrysmod", {{"packed.txt", "old"}, {"gone.txt", "old"}});
    for (const bool is_warm : {false, true}) {
        if (is_warm) let_files_settle();
        CHECK(cat("loose.txt") + cat("packed.txt") == "oldold");
        CHECK(maps().at(0).starts_with("gm_a v19"));
        CHECK_ERROR(cat("added.txt"), "file-missing");
    }

    // All of the same size as before.
    write_files(gmod, {{"loose.txt", "new"}, {"maps/gm_a.bsp", map_of_version(21)}});
    write_vpk(gmod / "garrysmod", {{"packed.txt", "new"}, {"came.txt", "new"}});
    write_file(steam.item_folder(5) / "a.gma", make_gma("", {{"added.txt", "new"}}));
    let_files_settle();
    CHECK(cat("loose.txt") + cat("packed.txt") + cat("came.txt") + cat("added.txt") == "newnewnewnew");
    CHECK(maps().at(0).starts_with("gm_a v21"));
    CHECK_ERROR(cat("gone.txt"), "file-missing");

    os::remove_folder(steam.item_folder(5));
    CHECK_ERROR(cat("added.txt"), "file-missing");
}

TEST_CASE_FIXTURE(Content, "jobs share an unchanged archive's index") {
    write_vpk(gmod / "garrysmod", {{"a", ""}});
    let_files_settle();
    CHECK(warm.content.archive(gmod / "garrysmod_dir.vpk", {}) == warm.content.archive(gmod / "garrysmod_dir.vpk", {}));
}

TEST_CASE_FIXTURE(Content, "extracting keeps inside its folder, replaces nothing and leaves nothing of ours") {
    temp.write("odd.gma", make_gma("", {{"Lua/Init.lua", "print"},
                                        {"mine.txt", "theirs"},
                                        {"../escape", "x"},
                                        {"what?\x01.txt", "x"},
                                        {"caf\xe9.txt", "x"},
                                        {"nul", "x"},
                                        {"both", "file"},
                                        {"both/inside", "x"},
                                        {".import-lock", "x"}}));
    temp.write("deep/out/mine.txt", "mine");
    options.game = "odd.gma";
    const auto counts = run(pipelines::extract_files, {{options}, "deep/out"}).files;

    CHECK(std::array{counts.written, counts.kept} == std::array<std::size_t, 2>{7, 1});
    CHECK(temp.read("deep/out/lua/init.lua") == "print");
    CHECK(temp.read("deep/out/mine.txt") == "mine");
    CHECK(files_under(temp.path("deep")).size() == 8);
    CHECK(run(pipelines::extract_files, {{options, "*.lua"}, "deep/out"}).files.unchanged == 1);
    CHECK_ERROR(run(pipelines::extract_files, {{options, "*.wav"}}), "Nothing in odd.gma matches *.wav");
}

TEST_CASE_FIXTURE(Content, "a missing chunk costs only its own files") {
    write_vpk(temp.path("pak"), {{"a", "1"}, {"b", "2"}}, {.chunks = 2});
    os::remove_file(temp.path("pak_000.vpk"));
    options.game = "pak_dir.vpk";
    CHECK(run(pipelines::extract_files, {{options}}).unreadable == 1);
    CHECK(files_under(temp.path("extracted")) == Strings{"b"});
    CHECK_ERROR(run(pipelines::extract_files, {{options, "a"}}), "needs pak_000.vpk");
}

}  // namespace
}  // namespace dh::daemon
