#include "daemon/pipelines/import_content.hpp"
#include "tests/support/archives.hpp"
#include "tests/support/models.hpp"
#include "tests/support/sample.hpp"

namespace dh::daemon {
namespace {

using namespace test;

struct Shelf : Sample {
    source::sample::ModelSource model = two_boxes();

    Shelf() {
        model.textures = {"planks", "tiles"};
        model.texture_folders = {"sample"};
        model.skins = {{0}, {1}};
        model.body_parts[0].push_back({source::sample::box_mesh(Vec3{0}, Vec3{1})});
        model.sequences = {swing("idle", 3), swing("open", 3)};
        model.includes = {"models/moves.mdl"};
        add("sample/models/Props/A", model);
        add("sample/models/moves", {.bones = model.bones, .sequences = {swing("dance", 4), swing("bow", 4)}});
    }

    void add(const std::string& stem, const source::sample::ModelSource& source) const {
        for (const auto& [path, bytes] : source::sample::build_model(stem, source)) temp.write(path, bytes);
    }

    protocol::ImportContentResult models(const std::string& path) {
        return run(pipelines::import_model, {options, path});
    }
    protocol::ImportContentResult materials(const std::string& path) {
        return run(pipelines::import_material, {options, path});
    }

    static Strings names(const protocol::ImportContentResult& result) {
        Strings found;
        for (const auto& item : result.items) found.push_back(item.name);
        return found;
    }

    [[nodiscard]] Json glb(const std::string& path) const {
        const auto bytes = temp.read(path);
        return Json::parse(bytes.substr(20, ByteReader{bytes_of(bytes), path}.seek(12).read<std::uint32_t>()));
    }

    [[nodiscard]] Strings clips_in(const std::string& path) const {
        Strings found;
        for (const auto& animation : glb(path).value("animations", Json::array())) found.push_back(animation["name"]);
        return found;
    }

    void place(source::Entity entity) {
        source::sample::BspBuilder map;
        entity.keys.insert(entity.keys.begin(), {{"classname", "prop_dynamic"}, {"model", "models/props/a.mdl"}});
        map.add_entity(std::move(entity));
        map.pack_file("materials/sample/packed.vmt", Buffer{"UnlitGeneric {}"});
        temp.write(options.map, map.build().serialize());
        import();
    }
};

TEST_CASE_FIXTURE(Shelf, "content is named by a path or a glob, on the disk or in the game") {
    const Strings one{"models/props/a"};
    for (const auto* path : {"sample/models/Props/A.mdl", "sample/models/Props", "sample/models/*/a*.mdl",
                             R"(SAMPLE\models\props\a)", "sample/models/Props/A.dx90.vtx"})
        CHECK(names(models(path)) == one);
    CHECK_ERROR(models("props/a"), "No .mdl file matches props/a (--game");
    options.game = "sample";
    for (const auto* path : {"models/props/a.mdl", "Props\\A", "props", "a*", "a.mdl", "/models/props/a.mdl"})
        CHECK(names(models(path)) == one);
    CHECK(models("*").items.size() == 2);
    CHECK(names(materials("sample/pl*")) == Strings{"sample/planks", "sample/plaster"});
    CHECK(materials("materials/sample/bricks.vmt").pallets == Strings{"local.games.sample"});
    CHECK(temp.has(game_pallet + "textures/sample/bricks_normal.normal.png"));
}

TEST_CASE_FIXTURE(Shelf, "a loose download finds its files beside it") {
    add("Downloads/Cat", model);
    add("Downloads/moves", {.bones = model.bones, .sequences = {swing("purr", 4)}});
    temp.write("Downloads/Planks.vmt", "UnlitGeneric { $basetexture some/folder/fur }");
    temp.write("Downloads/fur.vtf", temp.read("sample/materials/sample/tiles.vtf"));
    options.out = "cat.glb";
    CHECK(models("Downloads/Cat.mdl").missing == "missing 1 material, which no installed game has");
    CHECK(clips_in("cat.glb") == Strings{"idle", "open", "purr"});
    CHECK(glb("cat.glb")["images"][0]["name"] == "some/folder/fur");
    CHECK_ERROR(models("Downloads"), "there are 2 to write; name a folder");
}

TEST_CASE_FIXTURE(Shelf, "a download imports however it was packed or unpacked") {
    for (const auto& [models_in, materials_in] :
         std::map<std::string, std::string>{{"", ""},
                                            {"Up/MODELS/cats/", "Up/Materials/sample/"},
                                            {"cat/", "cat/materials/sample/"},
                                            {"Models/cat/", "Models/cat/"}}) {
        CAPTURE(models_in);
        Files files{{materials_in + "planks.vmt", "UnlitGeneric {}"}, {materials_in + "tiles.vmt", "UnlitGeneric {}"}};
        for (const auto& [path, bytes] : source::sample::build_model(models_in + "cat", model))
            files[path] = chars_of(bytes);
        const auto folder = options.out = "case" + std::to_string(models_in.size());
        write_files(temp.path(folder + "/in"), files);
        CHECK_FALSE(models(folder + "/in").missing);
        temp.write(folder + ".zip", make_zip(files));
        CHECK(models(folder + ".zip").items.size() == 1);
    }
    CHECK_FALSE(models("case15.zip").missing);
    CHECK(run(pipelines::import_model, {options, "sample/models/moves.mdl", {"sample/maps/two_rooms.bsp"}})
              .items.size() == 4);
    options.game = "sample/materials";
    CHECK_ERROR(models("*"), "No .mdl file matches");
}

TEST_CASE_FIXTURE(Shelf, "one bad file is an error alone, and a warning among others") {
    temp.write("sample/models/bad.mdl", "<html>");
    temp.write("sample/materials/bad.vmt", "nothing");
    CHECK_ERROR(models("sample/models/bad.mdl"), "is not a Source model: it looks like a web page");
    CHECK_ERROR(materials("sample/materials/bad.vmt"), "has no shader block");
    CHECK(models("sample/models").failed == 1);
    CHECK(materials("sample").items.size() == 7);
}

TEST_CASE_FIXTURE(Shelf, "a model's GLB has its skins as variants, and draws only its default body") {
    options.format = protocol::OutputFormat::glb;
    models("sample/models/Props/A.mdl");
    const auto file = glb("imported/a.glb");
    CHECK(file["extensions"]["KHR_materials_variants"]["variants"].size() == 2);
    const auto root = file["nodes"][0];
    const auto choices = root["extras"]["bodyGroups"][0]["nodes"];
    CHECK(root["children"] == Json{choices[0], 1});
    CHECK(file["nodes"][choices[1].get<std::size_t>()]["mesh"] == 1);
}

TEST_CASE_FIXTURE(Shelf, "maps and model imports share a model's files, whatever clips each wants") {
    models("sample/models/Props/A.mdl");
    CHECK(clips_in(game_pallet + "meshes/models/props/a.glb") == Strings{"idle", "open"});
    CHECK(clips_in(game_pallet + "meshes/models/props/a.animated.glb").size() == 4);
    const auto before = contents(game_pallet);

    place({{{"DefaultAnim", "bow"}, {"body", "1"}, {"skin", "1"}}});
    CHECK(contents(game_pallet) == before);
    const auto instance = json(map_pallet + "maps/two_rooms.map.json")["objects"][1]["instance"];
    CHECK(instance["children"] ==
          Json::parse(R"({"part0.choice0": {"enabled": false}, "part0.choice1": {"enabled": true}})"));
    const auto object = json(map_pallet + instance["object"].get<std::string>());
    CHECK(object["inherits"] == "local.games.sample:objects/models/props/a.skin1.dh-obj");
    CHECK(clips_in(map_pallet + object["model"].get<std::string>()) == Strings{"idle", "open", "bow"});

    options.format = protocol::OutputFormat::glb;
    import();
    CHECK(clips_in("imported/two_rooms.glb") == Strings{"bow"});
}

TEST_CASE_FIXTURE(Shelf, "a tint is a variant beside the model, in sRGB") {
    place({{{"rendercolor", "49 255 0"}}});
    const auto variant = json(game_pallet + "objects/models/props/a.tint-31ff00ff.dh-obj");
    CHECK(variant["inherits"] == "objects/models/props/a.dh-obj");
    const std::string material = variant["children"]["part0.choice0"]["components"][0]["materials"]["planks"];
    CHECK(material == "materials/sample/planks.tint-31ff00ff.dh-mat");
    CHECK(json(game_pallet + material)["tint"] == Json{0.4756, 1, 0, 1});
}

TEST_CASE_FIXTURE(Shelf, "a game's model never makes its pallet depend on a map or an addon") {
    model.textures = {"addons", "packed"};
    add("sample/models/Props/A", model);
    temp.write(options.mount.emplace_back("pack.gma"),
               make_gma("Pack", {{"materials/sample/addons.vmt", "UnlitGeneric {}"}}));
    place({{{"skin", "1"}}});
    CHECK(json(game_pallet + "pallet.dh")["dependencies"].empty());
    CHECK(json(game_pallet + "objects/models/props/a.dh-obj")["children"]["part0.choice0"]["components"][0]["materials"]
              .empty());
    CHECK(temp.has(map_pallet + "maps/two_rooms/objects/models/props/a.skin1.dh-obj"));
    CHECK(json(map_pallet + "maps/two_rooms.import-report.json")["warnings"][0]["code"] == "addonOnly");
}

}  // namespace
}  // namespace dh::daemon
