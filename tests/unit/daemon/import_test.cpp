#include "core/base/json.hpp"
#include "core/base/parallel.hpp"
#include "daemon/pipelines/create_sample.hpp"
#include "daemon/pipelines/import_map.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/sample.hpp"

namespace dh::daemon {
namespace {

using namespace test;

using protocol::OutputFormat;

TEST_CASE_FIXTURE(Sample, "content goes to its owners' pallets, which the map's pallet declares") {
    const auto result = import();
    CHECK(result.pallets == Strings{"local.maps.two_rooms", "local.games.sample"});
    CHECK(to_path(result.map) == temp.path(map_pallet + "maps/two_rooms.map.json"));
    CHECK(result.warnings == 0);

    const auto materials = json(map_pallet + "maps/two_rooms.map.json")["materials"];
    CHECK(materials["sample/sign"] == "materials/sample/sign.dh-mat");
    CHECK(materials["sample/bricks"] == "local.games.sample:materials/sample/bricks.dh-mat");
    CHECK(json(game_pallet + "materials/sample/bricks.dh-mat")["textures"]["normal"] ==
          "textures/sample/bricks_normal.normal.png");
    CHECK(json(game_pallet + "materials/sample/grate.dh-mat")["alphaMode"] == "mask");
    CHECK(json(map_pallet + "pallet.dh")["dependencies"] == Json{{"local.games.sample", "^1.0.0"}});
    CHECK(json(map_pallet + "pallet.dh")["metadata"]["source"] == "local");
    CHECK(json(game_pallet + "pallet.dh")["dependencies"].empty());
}

TEST_CASE_FIXTURE(Sample, "a second import writes nothing, and a changed texture only itself") {
    const auto first = import();
    CHECK(import().files.unchanged == first.files.written);
    temp.write("sample/materials/sample/tiles.vtf", temp.read("sample/materials/sample/planks.vtf"));
    CHECK(import().files.written == 1);
}

TEST_CASE_FIXTURE(Sample, "the bytes are the same on one thread and on many") {
    for (const auto format : {OutputFormat::pallet, OutputFormat::glb}) {
        options.format = format;
        options.out = "many";
        import();
        options.out = "one";
        run_in_arena(1, [&] { import(); });
    }
    CHECK(contents("one") == contents("many"));
}

TEST_CASE_FIXTURE(Sample, "a map with no game imports, and says what is missing") {
    temp.write("Two_Rooms.BSP", temp.read(options.map));
    options.map = "Two_Rooms.BSP";
    CHECK(must(import().missing).starts_with("missing 7 materials and 2 sounds, which no installed game has"));
    CHECK(json(map_pallet + "maps/two_rooms.import-report.json")["missing"]["materials"].size() == 7);

    options.game = "sample";
    const auto result = import();
    CHECK_FALSE(result.missing);
    CHECK(result.files.removed == 8);
    CHECK_FALSE(temp.has(map_pallet + "missing"));
}

TEST_CASE_FIXTURE(Sample, "a map is found by its name in the game") {
    options.game = "sample";
    options.map = "TWO_ROOMS";
    CHECK(import().warnings == 0);
    options.map = "three_rooms";
    CHECK_ERROR(import(), "map-not-found");
    options.game = "nowhere";
    CHECK_ERROR(import(), "game-missing");
    options.cwd.reset();
    CHECK_ERROR(import(), "needs an absolute cwd");
}

TEST_CASE_FIXTURE(Sample, "a recompiled map replaces itself, but never another of its name") {
    SUBCASE("pallet") {
        options.format = OutputFormat::pallet;
    }
    SUBCASE("GLB") {
        options.format = OutputFormat::glb;
    }
    const auto first = import().map;
    const auto before = contents("imported");

    write_other_map("elsewhere/two_rooms.bsp");
    const auto original = std::exchange(options.map, "elsewhere/two_rooms.bsp");
    const auto second = import().map;
    CHECK(second.contains("two_rooms_2"));
    CHECK(import().map == second);
    for (const auto& file : before) {
        if (file.first != ".import-index.json") CHECK(temp.read("imported/" + file.first) == file.second);
    }

    write_other_map(options.map = original);
    CHECK(import().map == first);
}

TEST_CASE_FIXTURE(Sample, "namesakes of a game's folder or of a pallet's id get pallets of their own") {
    import();
    const auto before = contents("imported");
    std::ignore = pipelines::create_sample({{options.cwd}, "other"}, warm, progress);
    temp.write("other/sample/materials/sample/tiles.vtf", temp.read("sample/materials/sample/planks.vtf"));
    write_other_map(options.map = "other/sample/maps/two.rooms.bsp");

    CHECK(import().pallets == Strings{"local.maps.two_rooms_2", "local.games.sample_2"});
    for (const auto& file : before) CHECK(temp.read("imported/" + file.first) == file.second);
}

TEST_CASE_FIXTURE(Sample, "an edited map file stays with the files that it fits") {
    import();
    const auto map_file = map_pallet + "maps/two_rooms.map.json";
    temp.write(map_file, temp.read(map_file) + "\r\n");
    CHECK(import().files.kept == 1);

    const auto before = contents(map_pallet);
    write_other_map(options.map);
    CHECK(import().pallets.front() == "local.maps.two_rooms_2");
    CHECK(contents(map_pallet) == before);
}

TEST_CASE_FIXTURE(Sample, "a map that is rewritten during its import fails, and the earlier output stays") {
    import();
    const auto before = contents("imported");
    options.rebuild = true;
    AtStep rewriter{"materials", [&] { write_other_map(options.map); }};
    Progress watched{rewriter};
    CHECK_ERROR(pipelines::import_map(options, warm, watched), "file-changed");
    CHECK(contents("imported") == before);
}

TEST_CASE_FIXTURE(Sample, "the user's GLB is replaced only when it is named") {
    temp.write("imported/two_rooms.glb", "mine");
    options.format = OutputFormat::glb;
    CHECK(to_path(import().map) == temp.path("imported/two_rooms_2.glb"));
    CHECK(temp.read("imported/two_rooms.glb") == "mine");

    options.format.reset();
    options.out = "imported/two_rooms.glb";
    import();
    CHECK(temp.read("imported/two_rooms.glb") == temp.read("imported/two_rooms_2.glb"));
}

TEST_CASE_FIXTURE(Sample, "somebody else's pallet is refused and left alone") {
    temp.write(game_pallet + "pallet.dh", R"({"id": "local.games.sample" /* by hand */})");
    const auto before = contents("imported");
    CHECK_ERROR(import(), "pallet-foreign: The pallet local.games.sample");
    CHECK(contents("imported") == before);
}

TEST_CASE_FIXTURE(Sample, "a cancel in any step leaves the earlier output as it was") {
    import();
    const auto before = contents("imported");
    write_other_map(options.map);

    for (const auto* step : {"mount",  "openBsp",     "pakfile",    "entities", "materials", "lightmap", "geometry",
                             "props",  "effects",     "collision",  "spawns",   "logic",     "sky",      "lights",
                             "probes", "reflections", "visibility", "models",   "textures",  "write"}) {
        std::stop_source cancel;
        AtStep canceler{step, [&] { cancel.request_stop(); }};
        Progress watched{canceler, cancel.get_token()};
        CHECK_ERROR(pipelines::import_map(options, warm, watched), "canceled");
        CHECK(contents("imported") == before);
    }
}

TEST_CASE_FIXTURE(Sample, "names from a map stay inside the output, under names that Windows takes") {
    source::sample::BspBuilder map;
    for (const auto* name : {"../../escape", "aux/what?", "C:/x", "caf\xe9"}) {
        map.add_panel({{0, 0, 0}, {8, 0, 0}, {0, -8, 0}}, {name});
        map.pack_file(fmt::format("materials/{}.vmt", name), Buffer{"UnlitGeneric {}"});
    }
    temp.write(options.map = "in/odd.bsp", map.build().serialize());
    options.out = "in/deep/out";
    import();

    const auto materials = json("in/deep/out/local.maps/odd/maps/odd.map.json")["materials"];
    CHECK(materials.size() == 4);
    for (const std::string path : materials) {
        CHECK(path.find_first_of(":?") == std::string::npos);
        CHECK(temp.has("in/deep/out/local.maps/odd/" + path));
    }
    for (const auto& file : files_under(temp.path("in/deep"))) CHECK(file.starts_with("out/local.maps/odd/"));
}

}  // namespace
}  // namespace dh::daemon
