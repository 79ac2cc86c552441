#include <numbers>

#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/sample/model_builder.hpp"
#include "tests/support/level.hpp"

namespace dh::source {
namespace {

using namespace test;

/// Of a sky's panorama, towards a direction in Source's frame that is not straight up or down.
Vec3 sky_towards(const scene::Scene& scene, Vec3 direction) {
    const auto picture = read_png(must(scene.sky).picture.png.produce({}));
    const auto to = glm::normalize(direction);
    const auto height = std::sqrt(static_cast<float>(picture.pixels.size()) / 2);
    const glm::ivec2 at{
        Vec2{std::atan2(-to.y, to.x) / std::numbers::pi_v<float> + 1, std::acos(to.z) / std::numbers::pi_v<float>} *
        height};
    const auto pixel = picture.pixels.at(at.y * 2L * std::lround(height) + at.x);
    return {pixel.r, pixel.g, pixel.b};
}

TEST_CASE_FIXTURE(Level, "a sky's faces lie where the game has them, and a missing one is filled and named") {
    game["materials/skybox/dayrt.vtf"] = flat_texture({255, 0, 0, 255});
    game["materials/skybox/daybk.vmt"] = "Sky { $basetexture red $hdrcompressedtexture skybox/green }";
    game["materials/skybox/green.vtf"] = flat_texture({0, 255, 0, 255});
    for (const auto* face : {"lf", "ft", "up"})
        game[fmt::format("materials/skybox/day{}.vtf", face)] = flat_texture({0, 0, 255, 255});
    import(with_sky("Day"));
    CHECK(sky_towards(scene, {1, 0, 0}) == Vec3{255, 0, 0});
    CHECK(sky_towards(scene, {0, 1, 0}) == Vec3{0, 255, 0});
    CHECK(sky_towards(scene, {0, -1, 0}) == Vec3{0, 0, 255});
    CHECK(is_near(sky_towards(scene, {0.1F, 0, -1}), Vec3{124, 124, 203}, 2));
    CHECK(warned("missingSky") == Strings{"daydn"});
}

TEST_CASE_FIXTURE(Level, "a painted sky fades from its bottom colour to its top colour") {
    map.add_entity(
        {{{"classname", "env_skypaint"}, {"topcolor", "0 0 1"}, {"bottomcolor", "1 0 0"}, {"hdrscale", "0.5"}}});
    import(with_sky("painted"));
    CHECK(is_near(sky_towards(scene, {0.1F, 0, 1}), Vec3{0, 0, 221}, 2));
    CHECK(is_near(sky_towards(scene, {1, 0, -0.1F}), Vec3{221, 0, 0}, 2));
}

TEST_CASE_FIXTURE(Level, "spawns keep their yaw, the camera looks that way, and fog and thumbnail come along") {
    map.add_entity(
        {{{"classname", "info_player_start"}, {"targetname", "start"}, {"origin", "1 2 3"}, {"angles", "30 90 0"}}});
    map.add_entity(
        {{{"classname", "env_fog_controller"}, {"fogenable", "1"}, {"fogcolor", "255 0 0"}, {"fogend", "1000"}}});
    import();
    game[fmt::format("maps/thumb/{}.png", scene.name)] = "picture";
    import();
    CHECK(must(node("start").spawn).yaw == 90);
    CHECK(must(node("start").spawn).pitch == -30);
    CHECK(is_near(source_direction(node("camera").rotation * Vec3{0, 0, -1}), Vec3{0, 0.866F, -0.5F}));
    CHECK(must(scene.fog).end == doctest::Approx(25.4));
    CHECK(chars_of(must(std::move(scene.thumbnail))) == "picture");
}

TEST_CASE_FIXTURE(Level, "entities come from a lump file beside the map when there is one") {
    import();
    const std::string text = R"({ "classname" "worldspawn" } { "classname" "info_target" "targetname" "moved" })";
    const std::array<std::uint32_t, 5> head{20, 0, 0, static_cast<std::uint32_t>(text.size()), 1};
    game[fmt::format("maps/{}_l_0.lmp", scene.name)] = std::string{chars_of(bytes_of(head))} + text;
    import();
    CHECK(node("moved").id == "e1");
}

TEST_CASE_FIXTURE(Level, "world lights are in meters, and a switched one has its own layer") {
    map.add_entity({{{"classname", "light"}, {"targetname", "hall"}, {"style", "32"}, {"spawnflags", "1"}}});
    auto image = map.build();
    using Type = bsp::WorldLight::Type;
    image[bsp::Lump::world_lights].put(std::array{
        bsp::WorldLight{.intensity = {11764.7F, 0, 0}, .style = 32},
        bsp::WorldLight{.intensity = Vec3{100}, .normal = {1, 0, 0}, .type = Type::spot, .cone = {0.866F, 0.5F}},
        bsp::WorldLight{.intensity = Vec3{2}, .normal = {0, 0, -1}, .type = Type::sun}});
    edit_records<bsp::Face>(image[bsp::Lump::faces], [](auto& faces) { faces[0].styles[0] = 32; });
    import(image);
    CHECK(must(node("light0").light).intensity == doctest::Approx(7.59).epsilon(0.001));
    CHECK(must(node("light0").light).range == doctest::Approx(38.96).epsilon(0.001));
    CHECK_FALSE(node("light0").visible);
    CHECK(must(node("light1").light).outer_cone == doctest::Approx(glm::radians(60.0)));
    CHECK(is_near(node("light1").rotation * Vec3{0, 0, -1}, Vec3{1, 0, 0}));
    CHECK(is_near(node("sun").rotation * Vec3{0, 0, -1}, Vec3{0, -1, 0}));

    CHECK(light_at(scene, drawn_by("world"), 0) == Vec3{0});
    const auto light = must(scene.lightmap);
    const auto& layer = light.layers.at(0);
    CHECK(layer.name == "hall");
    const auto corner = layer.charts.at(0).in_layers;
    CHECK(is_near(image::to_light(light.layer_atlas.pixels.at(corner.y * light.layer_atlas.size.width + corner.x)),
                  Vec3{0.5F}, 0.01F));
}

TEST_CASE_FIXTURE(Level, "an overlay is cut to its faces, and has their light") {
    auto image = map.build();
    image[bsp::Lump::overlays].put(bsp::Overlay{
        .face_count = 1, .corners = {Vec3{-16, -8, 1}, {-16, 8, 0}, {16, 8, 0}, {16, -8, 0}}, .origin = {120, 0, 0}});
    import(image);
    const auto& overlay = drawn_by("overlays");
    CHECK(spans(node("overlays"), overlay.positions, {104, -8, 0.15F}, {128, 8, 0.15F}));
    for (std::size_t vertex = 0; vertex < overlay.positions.size(); ++vertex) {
        const auto at = source_position(overlay.positions[vertex]);
        CHECK(is_near(overlay.uvs[vertex], Vec2{(at.x - 104) / 32, (at.y + 8) / 16}));
        CHECK(is_near(light_at(scene, overlay, vertex), Vec3{1 + at.x / 256}, 0.06F));
    }
}

TEST_CASE_FIXTURE(Level, "a decal stands upright on the wall that it touches, and reads from the left") {
    game["materials/sign.vmt"] = "LightmappedGeneric { $basetexture red $decalscale 0.5 }";
    map.add_panel({{-64, 64, 64}, {128, 0, 0}, {0, 0, -64}}, {"floor"});
    map.add_entity({{{"classname", "infodecal"}, {"texture", "Sign"}, {"origin", "0 63 32"}, {"angles", "10 20 30"}}});
    import();
    const auto& decal = drawn_by("infodecal_1");
    CHECK(spans(node("infodecal_1"), decal.positions, {-8, 63.85F, 24}, {8, 63.85F, 40}));
    for (std::size_t vertex = 0; vertex < decal.positions.size(); ++vertex) {
        const auto at = source_position(decal.positions[vertex]);
        CHECK(is_near(decal.uvs[vertex], 0.5F + Vec2{at.x, -at.z} / 16.0F));
    }
}

TEST_CASE_FIXTURE(Level,
                  "a beam ends at the floor, a rigid rope is straight, and an oriented sprite keeps its angles") {
    for (const auto* name : {"sprites/glow_test02", "cable/chain"})
        game[fmt::format("materials/{}.vmt", name)] =
            R"(Sprite { $basetexture red $spriteorientation Oriented $spriteorigin "[0.5 1]" })";
    map.add_brush({Vec3{-8}, Vec3{0}});
    map.add_entity(
        {{{"classname", "point_spotlight"}, {"origin", "0 0 38"}, {"angles", "90 0 0"}, {"spotlightwidth", "5"}}});
    map.add_entity(
        {{{"classname", "move_rope"}, {"NextKey", "end"}, {"Slack", "200"}, {"Type", "2"}, {"RopeShader", "2"}}});
    map.add_entity({{{"classname", "env_sprite_oriented"},
                     {"targetname", "end"},
                     {"origin", "100 0 0"},
                     {"model", "sprites/glow_test02"}}});
    auto image = map.build();
    image[bsp::Lump::leaves].put(bsp::Leaf{.contents = bsp::contents::solid});
    edit_records<bsp::TreeNode>(image[bsp::Lump::nodes], [](auto& nodes) { nodes[0].children[1] = ~1; });
    import(image);
    CHECK(spans(node("point_spotlight_1"), drawn_by("point_spotlight_1").positions, {-5, -5, -2}, {5, 5, 38}));
    CHECK(spans(node("move_rope_2"), drawn_by("move_rope_2").positions, {0, -1, -1}, {100, 1, 1}, 0.2F));
    CHECK(spans(node("end"), drawn_by("end").positions, {100, -16, 0}, {100, 16, 32}));
    CHECK_FALSE(node("end").sprite);
}

CORPUS_TEST("a real map's detail sprites stand on its ground, once their sheet is there") {
    Level level;
    level.game["materials/detail/detailsprites.vmt"] = "UnlitGeneric { $basetexture red }";
    const auto maps = corpus_maps();
    const auto file =
        must(corpus()) /
        maps.at(std::ranges::find_if(maps, [](const std::string& map) { return map.ends_with("sdk_vehicles.bsp"); }) -
                maps.begin());
    level.imported = import_scene(archive::Blob::of_file(file, "sdk_vehicles.bsp"), level.progress,
                                  archive::FileStack{{layer_of("com.example.game", level.game)}});
    CHECK(level.imported.counts["effects"]["detailSprites"] == 10305);
    const auto& sprites = level.drawn_by("details");
    Box world;
    for (const auto& primitive : level.scene.meshes.at(must(level.node("world").mesh)).primitives)
        world.add(Box::around(primitive.positions));
    CHECK(world.grown(2).holds(Box::around(sprites.positions)));
    CHECK(sprites.positions.at(0).y > sprites.positions.at(1).y);
    CHECK(sprites.uvs.at(0).y < sprites.uvs.at(1).y);
    CHECK(sprites.colors.size() == sprites.positions.size());
}

TEST_CASE_FIXTURE(Level, "glows add their light, beams point ahead, and ropes hang") {
    for (const auto* name : {"sprites/glow", "sprites/glow_test02"})
        game[fmt::format("materials/{}.vmt", name)] = "Sprite { $basetexture red }";
    game["materials/cable/cable.vmt"] = "Cable { $basetexture red }";
    map.add_entity(
        {{{"classname", "env_sprite"}, {"model", "sprites/glow.spr"}, {"rendermode", "9"}, {"scale", "0.5"}}});
    map.add_entity({{{"classname", "point_spotlight"},
                     {"angles", "90 0 0"},
                     {"spotlightlength", "100"},
                     {"spotlightwidth", "5"}}});
    map.add_entity({{{"classname", "move_rope"}, {"NextKey", "End"}, {"Slack", "24"}, {"Width", "2"}}});
    map.add_entity({{{"classname", "keyframe_rope"}, {"targetname", "end"}, {"origin", "100 0 0"}}});
    import();
    const auto sprite = must(node("env_sprite_1").sprite);
    CHECK(is_near(sprite.size, Vec2{16 * meters_per_unit}));
    CHECK(sprite.is_upright);
    CHECK(scene.materials[sprite.material].blend_mode == scene::BlendMode::additive);
    CHECK(spans(node("point_spotlight_2"), drawn_by("point_spotlight_2").positions, {-5, -5, -100}, {5, 5, 0}));
    CHECK(spans(node("move_rope_3"), drawn_by("move_rope_3").positions, {0, -1, -16}, {100, 1, 1}, 0.6F));
    CHECK(progress.warnings().all().empty());
}

TEST_CASE_FIXTURE(Level, "an overlay on a displacement follows its slope") {
    map.add_displacement({{0, 64, 50}, {64, 0, 0}, {0, -64, 0}}, {"floor"}, 2,
                         [](Vec2 place) { return bsp::DisplacementVertex{{0, 0, 1}, 32 * place.x}; });
    auto image = map.build();
    image[bsp::Lump::overlays].put(bsp::Overlay{.face_count = 1,
                                                .faces = {1},
                                                .corners = {Vec3{-16, -8, 1}, {-16, 8, 0}, {16, 8, 0}, {16, -8, 0}},
                                                .origin = {32, 32, 50}});
    import(image);
    CHECK(spans(node("overlays"), drawn_by("overlays").positions, {16, 24, 58}, {48, 40, 74}, 0.3F));
}

TEST_CASE_FIXTURE(Level, "a detail model stands as a static prop that does not collide") {
    for (const auto& [path, bytes] : sample::build_model(
             "models/weed", {.body_parts = {{{sample::box_mesh(Vec3{-1}, Vec3{1})}}}, .textures = {"floor"}}))
        game[path] = chars_of(bytes);
    auto image = map.build();
    auto& lump = image.static_props = {4};
    lump.bytes.put(std::uint32_t{1});
    lump.bytes.put(std::array<char, 128>{"models/Weed.mdl"});
    lump.bytes.put(std::array<std::uint32_t, 2>{0, 1});
    lump.bytes.put(bsp::DetailProp{.origin = {1, 2, 3}, .angles = {0, 90, 0}, .type = 0});
    std::string file{chars_of(image.serialize())};
    file.replace(file.rfind("prps"), 4, "prpd");
    imported = import_scene(archive::Blob{Buffer{file}, "m.bsp"}, progress,
                            archive::FileStack{{layer_of("com.example.game", game)}});
    CHECK(must(node("weed_0").instance).is_static);
    CHECK(spans(node("weed_0"), {{meters_per_unit, 0, 0}}, {1, 3, 3}, {1, 3, 3}));
    CHECK(node("weed_0").colliders.empty());
}

TEST_CASE_FIXTURE(Level, "what is in the sky camera's room is the backdrop, and does not collide") {
    map.add_panel({{0, 8, -500}, {8, 0, 0}, {0, -8, 0}}, {"floor"});
    map.add_brush({{0, 0, -508}, {8, 8, -500}});
    map.add_brush({{0, 0, 0}, {8, 8, 8}});
    map.add_entity({{{"classname", "sky_camera"}, {"origin", "4 0 -490"}, {"scale", "32"}}});
    auto image = map.build();
    edit_records<bsp::Leaf>(image[bsp::Lump::leaves], [](auto& leaves) {
        leaves[0].area_and_flags = 1;
        leaves[0].lower = {-128, -128, 0};
        leaves[0].upper = {128, 128, 128};
        leaves.push_back({.area_and_flags = 2, .lower = {-64, -64, -500}, .upper = {64, 64, -400}});
    });
    edit_records<bsp::TreeNode>(image[bsp::Lump::nodes], [](auto& nodes) { nodes[0].children[1] = ~1; });
    import(image);
    CHECK(is_near(source_position(must(scene.backdrop).anchor), Vec3{4, 0, -490}));
    CHECK(must(scene.backdrop).scale == 32);
    CHECK(node("backdrop_world").in_backdrop);
    CHECK(spans(node("backdrop_world"), drawn_by("backdrop_world").positions, {0, 0, -500}, {8, 8, -500}));
    CHECK(spans(node("world"), drawn_by("world").positions, {-128, -128, 0}, {128, 128, 0}));
    CHECK(imported.counts["collision"]["worldBrushes"] == 1);
}

}  // namespace

}  // namespace dh::source
