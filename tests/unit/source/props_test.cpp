#include "platforms/source/import/space.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/models.hpp"

namespace dh::source {
namespace {

using namespace test;

struct Props : ModelShelf {
    sample::BspBuilder map;
    ImportedMap imported;

    Props() {
        auto model = two_boxes();
        const auto box = sample::box_mesh(Vec3{0}, Vec3{1});
        model.body_parts = {{{box}, {box}}, {{}, {box}, {box}}};
        model.textures = {"paint", "rust"};
        model.skins = {{0}, {1}};
        model.sequences = {swing("idle", 3), swing("open", 3), swing("close", 3), swing("unnamed", 3)};
        model.includes = {"models/moves.mdl"};
        add("a", model);
    }

    const scene::Node& place(const sample::MapImage& image) {
        imported = import_scene(image, progress, files());
        return imported.scene.nodes.back();
    }

    const scene::Node& place(Entity entity) {
        entity.keys.insert(entity.keys.begin(), {{"classname", "prop_dynamic"}, {"model", "Models\\A.mdl"}});
        map.add_entity(std::move(entity));
        return place(map.build());
    }

    /// With `rest` after the 56 bytes that all versions share.
    const scene::Node& place_static(std::uint16_t version, const std::vector<std::uint32_t>& rest,
                                    std::uint32_t map_version = 21) {
        sample::BspBuilder builder;
        builder.add_static_prop("models/a.mdl", {.origin = {1, 2, 3},
                                                 .angles = {0, 0, 90},
                                                 .short_flags = 1,
                                                 .skin = 1,
                                                 .fade_start = 100,
                                                 .fade_end = 200});
        auto image = builder.build();
        image.version = map_version;
        image.static_props.version = version;
        image.static_props.bytes.append(bytes_of(rest));
        return place(image);
    }

    [[nodiscard]] Strings clip_names(const scene::Node& node) const {
        Strings names;
        for (const auto clip : must(node.instance).clips) names.push_back(imported.scene.models[0].clips[clip].name);
        return names;
    }
};

TEST_CASE_FIXTURE(Props, "static props are read in every layout, and an unknown one costs only the props") {
    constexpr std::uint32_t color = 0xff302010;
    const auto two = std::bit_cast<std::uint32_t>(2.0F);
    const auto check = [&](std::uint16_t version, const std::vector<std::uint32_t>& rest, bool is_tinted,
                           std::uint32_t map_version = 21) {
        CAPTURE(version);
        const auto& node = place_static(version, rest, map_version);
        CHECK(node.position == scene_position({1, 2, 3}));
        CHECK(is_near(node.rotation * scene_direction({0, 1, 0}), scene_direction({0, 0, 1})));
        CHECK(must(node.instance).skin == 1);
        CHECK(must(must(node.instance).fade).end == 200 * meters_per_unit);
        CHECK(scene::tint_suffix(node.tint) == (is_tinted ? ".tint-102030ff" : ""));
        CHECK(node.scale == (!rest.empty() && rest.back() == two ? 2 : 1));
    };
    check(4, {}, false);
    check(5, {0}, false);
    check(6, {0, 0}, false);
    check(7, {0, 0, color}, true);
    check(7, {0, 0, 1, 0}, false);
    check(8, {0, 0, color}, true);
    check(9, {0, 0, color, 0}, true);
    check(10, {0, 0, 1, 0}, false);
    check(10, {0, 0, color, 0, 0}, true);
    check(11, {0, 0, color, 0, 0, two}, true);
    check(11, {0, 0, 1, 0, color, 0}, true, 20);

    CHECK(place_static(10, {0, 0, bsp::prop_flag::no_draw, 0}).id == "world");
    CHECK(imported.counts["props"]["leftOut"] == 1);
    CHECK(warned("lumpUnreadable").empty());
    CHECK(place_static(10, {0}).id == "world");
    CHECK(warned("lumpUnreadable") == Strings{"sprp"});
}

TEST_CASE_FIXTURE(Props, "an entity chooses its skin, body, scale, colour and fade") {
    const auto node = place({{{"skin", "1"},
                              {"body", "5"},
                              {"modelscale", "1.5"},
                              {"rendercolor", "49 45 34"},
                              {"rendermode", "2"},
                              {"renderamt", "128"},
                              {"fademindist", "-1"},
                              {"fademaxdist", "1000"},
                              {"StartDisabled", "1"}}});
    const auto instance = must(node.instance);
    CHECK(instance.skin == 1);
    CHECK(imported.scene.models[0].drawn_parts(instance.body) == std::vector{false, true, false, true});
    CHECK(must(instance.fade).start == 25.4F);
    CHECK(node.scale == 1.5F);
    CHECK_FALSE(node.visible);
    const auto material = scene::tinted(imported.scene.materials.at(0), node.tint);
    CHECK(is_near(material.tint, Vec4{49, 45, 34, 128} / 255.0F));
    CHECK(material.alpha_mode == scene::AlphaMode::blend);

    const auto plain = place({{{"skin", "7"}, {"renderamt", "10"}}});
    CHECK(must(plain.instance).skin == 0);
    CHECK(plain.tint == scene::no_tint);
    CHECK(must(place({{{"classname", "prop_door_rotating"}, {"hardware", "2"}}}).instance).body ==
          std::vector<std::size_t>{0, 2});
}

TEST_CASE_FIXTURE(Props, "a map carries the clips that its entities name, and opens includes only for those") {
    map.add_entity({{{"classname", "logic_auto"},
                     {"OnMapSpawn", "GATE,SetAnimation,Open,0,-1"},
                     {"OnMapSpawn", "other,SetAnimation,unnamed,0,-1"},
                     {"OnMapSpawn", "ga*\033SetDefaultAnimation\033close\0330\033-1"}}});
    const auto gate = place({{{"targetname", "gate"}, {"DefaultAnim", "close"}}});
    CHECK(clip_names(gate) == Strings{"open", "close"});
    CHECK(must(gate.instance).starting_clip == 2);
    CHECK(progress.warnings().all().empty());

    add("moves", {.bones = two_boxes().bones, .sequences = {swing("dance", 4)}});
    CHECK(clip_names(place({{{"DefaultAnim", "dance"}, {"OnUser1", "!self,SetAnimation,absent,0,1"}}})) ==
          Strings{"dance"});
    CHECK(warned("missingClip") == Strings{"models/a.mdl"});
}

TEST_CASE_FIXTURE(Props, "baked light reaches each vertex through the order of the strips") {
    const auto light = [](std::uint32_t checksum) {
        Buffer vhv;
        vhv.put(std::array<std::uint32_t, 10>{2, checksum, 4, 4, 96, 4});
        for (int group = 0; group < 4; ++group) vhv.put(std::array<std::uint32_t, 7>{0, 24, 40 + 4 * 28});
        for (int vertex = 0; vertex < 24; ++vertex) vhv.put(vertex == 0 ? 0xffff8000 : 0);
        return vhv;
    };
    for (int index = 0; index < 2; ++index) {
        map.add_static_prop("models/a.mdl", {});
        map.pack_file(fmt::format("sp_{}.vhv", index), light(sample::model_checksum + index));
    }
    CHECK(must(place(map.build()).instance).vertex_light.empty());
    CHECK(warned("badVertexLight") == Strings{"models/a.mdl"});
    const auto lit = must(imported.scene.nodes.at(1).instance).vertex_light;
    REQUIRE(lit.size() == 96);
    CHECK(image::to_light(lit[0]) == Vec3{0});
    CHECK(is_near(image::to_light(lit[23]), Vec3{4.595F, 1.009F, 0}, 0.03F));
}

TEST_CASE_FIXTURE(Props, "a model that is missing or damaged costs its props and a warning") {
    game["models/cut.mdl"] = game["models/a.mdl"].substr(0, 500);
    for (const auto* model :
         {"models/absent.mdl", "models/absent.mdl", "models/cut.mdl", "../outside.mdl", "models/a.mdl"})
        map.add_static_prop(model, {});
    CHECK(place(map.build()).id == "s4");
    auto& counts = imported.counts["props"];
    CHECK(std::array{counts["placed"], counts["missing"], counts["failed"]} == std::array<std::uint64_t, 3>{1, 3, 1});
    CHECK(warned("missingModel") == Strings{"models/absent.mdl"});
    CHECK(warned("modelUnreadable") == Strings{"models/cut.mdl"});

    protocol::ImportMapOptions options;
    options.no_props = true;
    CHECK(import_scene(map.build(), progress, files(), options).scene.models.empty());
}

}  // namespace
}  // namespace dh::source
