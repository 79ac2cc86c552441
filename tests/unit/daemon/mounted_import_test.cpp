#include <thread>

#include "core/base/json.hpp"
#include "daemon/pipelines/import_map.hpp"
#include "platforms/source/sample/sample_game.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/codecs.hpp"
#include "tests/support/installed.hpp"

namespace dh::daemon {
namespace {

using namespace test;

const std::string bricks = "materials/sample/bricks";

struct Mounted : Installed {
    std::string map{chars_of(source::sample::two_rooms().serialize())};
    Files content;
    Json manifest;
    Json report;
    Json slots;

    Mounted() {
        for (const auto& [path, bytes] : source::sample::sample_game()) {
            if (path.contains('/') && !path.starts_with("maps/")) content[path] = chars_of(bytes);
        }
    }

    /// Takes files out of `content`.
    Files take(const Strings& paths) {
        Files taken;
        for (const auto& path : paths) taken.insert(content.extract(path));
        return taken;
    }

    protocol::ImportMapResult import(const std::string& what, std::optional<std::string> pick = {}) {
        auto result = run(pipelines::import_map, {{options}, what, std::move(pick)});
        const auto read = [](const Path& file) {
            return Json::parse(chars_of(archive::Blob::of_file(file, "").read_all()));
        };
        manifest = read(to_path(result.map).parent_path().parent_path() / "pallet.dh");
        report = read(to_path(result.report));
        slots = read(to_path(result.map))["materials"];
        return result;
    }

    [[nodiscard]] std::string provenance() const {
        const auto& metadata = manifest["metadata"];
        return join({manifest["id"], metadata["source"], metadata["game"], metadata["originGame"]}, " ");
    }
};

TEST_CASE_FIXTURE(Mounted, "a map is found by name in the game, its mounts or any other game, and says whose it is") {
    write_vpk(gmod / "garrysmod", content);
    write_files(steam.install("hl2"), {{"maps/d1_rooms.bsp", map}});
    write_files(steam.install("tf"), {{"maps/cp_rooms.bsp", map}});
    write_files(gmod, {{"cfg/mountdepots.txt", "depots { hl2 1 }"}, {"download/maps/rp_rooms.bsp", map}});

    CHECK(import("D1_Rooms.bsp").pallets == Strings{"com.valvesoftware.hl2.maps.d1_rooms", "com.facepunch.gmod"});
    CHECK(provenance() == "com.valvesoftware.hl2.maps.d1_rooms stock com.facepunch.gmod com.valvesoftware.hl2");
    CHECK(warnings.empty());
    import("rp_rooms");
    CHECK(provenance() == "local.maps.rp_rooms local com.facepunch.gmod com.facepunch.gmod");
    import("cp_rooms");
    CHECK(provenance() == "com.valvesoftware.tf.maps.cp_rooms stock com.valvesoftware.tf com.valvesoftware.tf");

    options.game = "gmod";
    CHECK_ERROR(import("cp_rooms"), "Team Fortress 2 has; use --game tf");
    CHECK_ERROR(import("123"), "Workshop item 123 is not installed");
}

TEST_CASE_FIXTURE(Mounted, "a file takes the game that it lies in, or else Garry's Mod") {
    const auto tf = steam.install("tf");
    write_files(tf, {{"download/maps/a.bsp", map}});
    write_vpk(tf / "tf2_misc", content);
    write_files(gmod, content);
    temp.write("b.bsp", map);
    CHECK(import(to_text(tf / "download/maps/a.bsp")).pallets.at(1) == "com.valvesoftware.tf");
    CHECK(import("b.bsp").pallets == Strings{"local.maps.b", "com.facepunch.gmod"});
}

TEST_CASE_FIXTURE(Mounted, "the folder around a map still fills when a game is named") {
    write_files(temp.path("addon"), take({bricks + ".vmt", bricks + ".vtf"}));
    temp.write("addon/maps/a.bsp", map);
    write_files(gmod, content);
    options.game = "gmod";
    CHECK_FALSE(import("addon/maps/a.bsp").missing);
}

TEST_CASE_FIXTURE(Mounted, "addons fill and never replace, but a map's own item comes first") {
    const Files replacement{{bricks + ".vmt", "UnlitGeneric {}"}};
    auto filler = take({"materials/sample/tiles.vmt", "materials/sample/tiles.vtf", "materials/sample/planks.vtf"});
    filler.insert(*replacement.begin());
    write_file(steam.item_folder(1) / "a.gma", make_gma("Filler", filler));
    auto own = replacement;
    own["maps/gm_own.bsp"] = map;
    write_file(steam.item_folder(2) / "a.gma", make_gma("Own", own));
    content["maps/gm_stock.bsp"] = map;
    write_files(gmod, content);

    import("gm_stock");
    CHECK(slots["sample/bricks"] == "com.facepunch.gmod:materials/sample/bricks.dh-mat");
    CHECK(slots["sample/tiles"] == "com.steamcommunity.workshop.1:materials/sample/tiles.dh-mat");
    CHECK(report["contentAddons"] == Json::parse(R"([{"name": "1", "title": "Filler", "files": 3}])"));
    CHECK(warning_codes() == Strings{"contentAddons"});
    // The game's material took the addon's texture in, and so depends on nothing.
    CHECK(temp.has("imported/com.facepunch/gmod/textures/sample/planks.png"));
    CHECK(Json::parse(temp.read("imported/com.facepunch/gmod/pallet.dh"))["dependencies"].empty());

    import("gm_own");
    CHECK(provenance() == "com.steamcommunity.workshop.2 workshop com.facepunch.gmod com.facepunch.gmod");
    CHECK(slots["sample/bricks"] == "materials/sample/bricks.dh-mat");
    for (const auto& same : {std::string{"2"}, to_text(steam.item_folder(2) / "a.gma")})
        CHECK(import(same).files.written == 0);
}

TEST_CASE_FIXTURE(Mounted, "a map imports from an addon, a legacy item or a zip of any layout") {
    Files nested{{"readme.txt", ""},
                 {"My Map v2/cstrike/maps/a.bsp.bz2", std::string{chars_of(pack_bzip2(bytes_of(map)))}}};
    for (const auto& [path, bytes] : content) nested["My Map v2/cstrike/" + path] = bytes;
    temp.write("nested.zip", make_zip(nested));
    content["a.bsp"] = map;
    temp.write("flat.zip", make_zip(content));
    content["maps/a.bsp"] = take({"a.bsp"}).begin()->second;
    temp.write("addon.gma", make_gma("", content));
    temp.write("misnamed.bsp", make_legacy_gma("", content));
    write_vpk(temp.path("campaign"), content);

    for (const auto* file : {"nested.zip", "flat.zip", "addon.gma", "misnamed.bsp", "campaign_dir.vpk"}) {
        CAPTURE(file);
        CHECK(import(file).pallets == Strings{"local.maps.a"});
        CHECK(warnings.empty());
    }
    temp.write("none.zip", make_zip({{"readme.txt", ""}}));
    CHECK_ERROR(import("none.zip"), "none.zip has no map in it");
}

TEST_CASE_FIXTURE(Mounted, "two maps of one name in a zip are told apart by their paths") {
    auto other = source::sample::two_rooms();
    other.version = 21;
    temp.write("both.zip",
               make_zip({{"css/maps/x.bsp", map}, {"csgo/maps/x.bsp", std::string{chars_of(other.serialize())}}}));
    CHECK_ERROR(import("both.zip", "x"), "--pick: csgo/maps/x.bsp, css/maps/x.bsp");
    import("both.zip", "css/maps/x.bsp");
    CHECK(report["map"]["bspVersion"] == 20);
    CHECK(import("both.zip", "csgo/maps/x.bsp").pallets.front() == "local.maps.x_2");
}

TEST_CASE_FIXTURE(Mounted, "another game's item is the same by its id, its folder and its file") {
    write_files(steam.install("tf"), content);
    const auto folder = steam.item_folder(777, 440);
    write_files(folder, {{"cp_item.bsp", map}});
    for (const auto& item : {std::string{"777"}, to_text(folder), to_text(folder / "cp_item.bsp")}) {
        CHECK(import(item).pallets == Strings{"com.steamcommunity.workshop.777", "com.valvesoftware.tf"});
    }
}

TEST_CASE_FIXTURE(Mounted, "an item's maps share its pallet, each with its own packed files") {
    auto other = source::sample::two_rooms();
    other[source::bsp::Lump::pakfile] = make_zip({{"materials/sample/sign.vmt", "UnlitGeneric { $color 0 }"}});
    content.insert({{"maps/first.bsp", map}, {"maps/second.bsp", std::string{chars_of(other.serialize())}}});
    write_file(steam.item_folder(9) / "9_legacy.bin", make_legacy_gma("", content));

    CHECK_ERROR(import("9"), "map-ambiguous: workshop/9 has 2 maps, so choose one with --pick: first, second.");
    CHECK_ERROR(import("9", "third"), "has no map third");
    import("9", "First");
    const std::string firsts = "imported/com.steamcommunity/workshop.9/" + slots["sample/sign"].get<std::string>();
    const auto before = temp.read(firsts);
    CHECK(import("second").pallets == Strings{"com.steamcommunity.workshop.9"});
    CHECK(temp.read(firsts) == before);
    CHECK(import("first").files.written == 0);
}

TEST_CASE_FIXTURE(Mounted, "what another installed game has is named, and --mount adds it") {
    const auto few = take({bricks + ".vmt"});
    write_files(steam.install("hl2"), take({"materials/sample/lamp.vmt"}));
    write_vpk(steam.install("cstrike") / "cstrike_pak", content);
    write_vpk(steam.install("tf") / "tf2_misc", content);
    write_files(gmod, few);
    temp.write("a.bsp", map);

    CHECK(import("a.bsp").missing ==
          "missing 6 materials, 2 textures and 2 sounds, of which Counter-Strike: Source has 7 and Half-Life 2 has 1 "
          "(add "
          "--mount cstrike --mount hl2)");
    CHECK(report["missing"]["foundIn"][0]["game"] == "com.valvesoftware.cstrike");
    options.mount = {"cstrike", "hl2"};
    CHECK_FALSE(import("a.bsp").missing);
}

TEST_CASE_FIXTURE(Mounted, "a VPK that is cut during a job fails that job or that asset, and no other") {
    write_vpk(gmod / "garrysmod", content);
    temp.write("a.bsp", map);
    const auto import_cutting_at = [&](const char* step) {
        AtStep cutter{step, [&] { write_files(gmod, {{"garrysmod_000.vpk", ""}}); }};
        Progress watched{cutter};
        return pipelines::import_map({{options}, "a.bsp"}, warm, watched);
    };
    CHECK_ERROR(import_cutting_at("textures"), "file-changed");
    CHECK_FALSE(temp.has("imported"));

    write_vpk(gmod / "garrysmod", content);
    CHECK(import_cutting_at("materials").warnings == 13);
    write_vpk(gmod / "garrysmod", content);
    CHECK(import("a.bsp").warnings == 0);
}

TEST_CASE_FIXTURE(Mounted, "jobs that run at once do not see each other's pakfile") {
    write_vpk(gmod / "garrysmod", content);
    auto bare = source::sample::two_rooms();
    bare[source::bsp::Lump::pakfile] = {};
    temp.write("packed.bsp", map);
    temp.write("bare.bsp", bare.serialize());

    // The second runs whole while the first has its pakfile mounted.
    AtStep overlap{"materials", [&] { std::jthread{[&] { import("bare.bsp"); }}.join(); }};
    Progress watched{overlap};
    CHECK_FALSE(pipelines::import_map({{options}, "packed.bsp"}, warm, watched).missing);
    CHECK(report["missing"]["materials"] == Json{"sample/sign"});
}

}  // namespace
}  // namespace dh::daemon
