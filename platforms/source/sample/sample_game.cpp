#include "platforms/source/sample/sample_game.hpp"

#include <numbers>

#include "core/base/text.hpp"
#include "platforms/source/formats/vtf_writer.hpp"
#include "platforms/source/sample/model_builder.hpp"
#include "platforms/source/sample/sample_sounds.hpp"
#include "platforms/source/sample/sample_textures.hpp"

namespace dh::source::sample {

namespace {

constexpr float room_length = 256;
constexpr float half_width = 128;
constexpr float height = 128;
constexpr float half_wall = 8;
constexpr float half_door = 32;
constexpr float door_height = 96;

struct Lamp {
    Vec3 position;
    Vec3 color;
};

constexpr std::array lamps{Lamp{{-150, 60, 104}, {1, 0.8F, 0.55F}}, Lamp{{150, -50, 104}, {0.55F, 0.75F, 1}}};

/// Only the middle wall casts a shadow.
bool is_reached(Vec3 point, Vec3 lamp) {
    const float wall_face = std::copysign(half_wall, lamp.x);
    if (std::abs(point.x - lamp.x) <= std::abs(wall_face - lamp.x)) return true;
    const auto crossing = glm::mix(lamp, point, (wall_face - lamp.x) / (point.x - lamp.x));
    return std::abs(crossing.y) <= half_door && crossing.z <= door_height;
}

Vec3 light_at(Vec3 point, Vec3 normal) {
    Vec3 light{0.06F};
    for (const auto& lamp : lamps) {
        if (!is_reached(point, lamp.position)) continue;
        const auto to_lamp = lamp.position - point;
        const float facing = std::max(0.0F, glm::dot(normal, glm::normalize(to_lamp)));
        light += lamp.color * (facing * 16000 / (glm::dot(to_lamp, to_lamp) + 4000));
    }
    return light;
}

std::string vector_text(Vec3 vector) {
    return fmt::format("{} {} {}", vector.x, vector.y, vector.z);
}

/// `side` is 1 for the east room and -1 for the west one, which is the same room turned half way round.
void add_room(BspBuilder& map, float side) {
    const auto add = [&](Panel panel, const SurfaceMaterial& material) {
        const Vec3 turn{side, side, 1};
        map.add_panel({panel.top_left * turn, panel.right * turn, panel.down * turn}, material);
    };
    const SurfaceMaterial wall{"SAMPLE/BRICKS"};
    const SurfaceMaterial floor{"sample/tiles"};
    const float far = half_wall + room_length;
    const Vec3 east{room_length, 0, 0};
    const Vec3 north{0, 2 * half_width, 0};
    const Vec3 down{0, 0, -height};
    const Vec3 pier{0, half_width - half_door, 0};

    add({{0, half_width, 0}, {far, 0, 0}, -north}, floor);
    add({{half_wall, -half_width, height}, east, north}, {"sample/plaster"});
    add({{half_wall, half_width, height}, east, down}, wall);
    add({{far, half_width, height}, -north, down}, wall);
    add({{far, -half_width, height}, -east, down}, wall);
    add({{half_wall, -half_width, height}, pier, down}, wall);
    add({{half_wall, half_door, height}, pier, down}, wall);
    add({{half_wall, -half_door, height}, {0, 2 * half_door, 0}, {0, 0, door_height - height}}, wall);
    add({{-half_wall, half_door, door_height}, {2 * half_wall, 0, 0}, {0, 0, -door_height}}, wall);
    add({{0, -half_door, door_height}, {half_wall, 0, 0}, {0, 2 * half_door, 0}}, wall);

    const float thick = 2 * half_wall;
    for (const auto& [lower, upper] : {Box{{0, -half_width, -thick}, {far, half_width, 0}},
                                       {{0, -half_width, height}, {far, half_width, height + thick}},
                                       {{0, half_width, 0}, {far, half_width + thick, height}},
                                       {{0, -half_width - thick, 0}, {far, -half_width, height}},
                                       {{far, -half_width, 0}, {far + thick, half_width, height}},
                                       {{-half_wall, half_door, 0}, {half_wall, half_width, height}},
                                       {{0, -half_door, door_height}, {half_wall, half_door, height}}})
        map.add_brush(Box::around(std::array{lower * Vec3{side, side, 1}, upper * Vec3{side, side, 1}}));
}

bsp::DisplacementVertex mound(Vec2 place) {
    const auto from_edges = 4.0F * place * (1.0F - place);
    const float rise = from_edges.x * from_edges.y;
    return {{0, 0, 1}, 1 + 28 * rise, 255 * rise};
}

ModelSource table() {
    ModelSource::SubModel boxes{box_mesh({-28, -16, 28}, {28, 16, 31})};
    for (const Vec3 foot : {Vec3{-24, -12, 0}, {24, -12, 0}, {-24, 12, 0}, {24, 12, 0}})
        boxes.push_back(box_mesh(foot - Vec3{2, 2, 0}, foot + Vec3{2, 2, 28}));
    return {.body_parts = {{boxes}}, .textures = {"wood"}, .texture_folders = {"sample/"}};
}

ModelSource ceiling_fan() {
    constexpr int frames = 60;
    auto fan = table();
    fan.body_parts = {{{box_mesh({-2, -2, -16}, {2, 2, 0}), box_mesh({-30, -3, -15}, {30, 3, -14}, 1),
                        box_mesh({-3, -30, -16}, {3, 30, -15}, 1)}}};
    fan.bones.push_back({"blades", 0});
    auto& spin = fan.sequences.emplace_back(ModelSequence{"spin", studio::motion::loops});
    for (int frame = 0; frame <= frames; ++frame)
        spin.frames.push_back(
            {{}, {.angles = {0, 0, 2 * std::numbers::pi_v<float> * static_cast<float>(frame) / frames}}});
    return fan;
}

/// Its hinge is at its origin.
ModelSource door() {
    const Box leaf{{-1, 0, 0}, {1, 2 * half_door, door_height}};
    auto model = table();
    model.body_parts = {{{box_mesh(leaf.lower, leaf.upper), box_mesh({-4, 54, 42}, {4, 58, 46})}}};
    model.solid = leaf;
    return model;
}

void add_door_and_sounds(BspBuilder& map) {
    map.add_entity({{{"classname", "prop_door_rotating"},
                     {"targetname", "door"},
                     {"model", "models/sample/door.mdl"},
                     {"origin", vector_text({0, -half_door, 0})},
                     {"distance", "90"},
                     {"speed", "100"},
                     {"returndelay", "-1"},
                     {"spawnflags", "8192"},
                     {"soundmoveoverride", "Sample.Creak"}}});
    for (const auto& [name, origin] : {std::pair{"Workshop", "-136 0 64"}, {"Garden", "136 0 64"}}) {
        map.add_entity({{{"classname", "env_soundscape"},
                         {"targetname", lower(name)},
                         {"soundscape", fmt::format("Sample.{}", name)},
                         {"origin", origin},
                         {"radius", "200"}}});
    }
}

void add_button(BspBuilder& map) {
    map.begin_brush_entity({{{"classname", "func_button"},
                             {"targetname", "button"},
                             {"origin", "-10 56 52"},
                             {"movedir", "0 0 0"},
                             {"lip", "2"},
                             {"speed", "10"},
                             {"wait", "1"},
                             {"sounds", "1"},
                             {"spawnflags", "1024"},
                             {"OnPressed", "door,Toggle,,0,-1"}}});
    map.add_box({-2, -4, -4}, {2, 4, 4}, {"sample/planks"});
    map.add_brush({{-2, -4, -4}, {2, 4, 4}});
}

void add_props(BspBuilder& map) {
    map.add_static_prop("models/sample/table.mdl", {.origin = {-130, 84, 0}, .angles = {0, 10, 0}});
    map.add_entity({{{"classname", "prop_dynamic"},
                     {"model", "models/sample/fan.mdl"},
                     {"origin", "-110 -10 128"},
                     {"DefaultAnim", "spin"}}});
    for (const auto& [name, model] : {std::pair{"table", table()}, {"fan", ceiling_fan()}, {"door", door()}}) {
        for (auto& [path, bytes] : build_model(fmt::format("models/sample/{}", name), model))
            map.pack_file(path, std::move(bytes));
    }
    map.pack_file("materials/sample/wood.vmt",
                  Buffer{R"(VertexLitGeneric { $basetexture sample/wood $color2 "[.7 .7 .7]" })"});
    map.pack_file("materials/sample/wood.vtf", vtf::encode(planks()));
}

}  // namespace

MapImage two_rooms() {
    BspBuilder map{light_at};
    add_room(map, 1);
    add_room(map, -1);
    map.add_panel({{-96, half_width - 1, 96}, {64, 0, 0}, {0, 0, -64}},
                  {.name = "sample/sign", .flags = bsp::surface::no_light});
    map.add_panel({{224, 96, 96}, {0, -64, 0}, {0, 0, -96}}, {"sample/grate"});
    map.add_displacement({{88, 16, 0}, {128, 0, 0}, {0, -128, 0}}, {"sample/ground"}, 3, mound);
    for (const auto& lamp : lamps) {
        map.add_box(lamp.position + Vec3{-6, -6, 12}, lamp.position + Vec3{6, 6, 24},
                    {.name = "sample/lamp", .flags = bsp::surface::no_light});
        map.add_entity({{{"classname", "light"},
                         {"origin", vector_text(lamp.position)},
                         {"_light", vector_text(glm::round(lamp.color * 255.0F)) + " 400"}}});
    }
    map.add_entity({{{"classname", "info_player_start"}, {"origin", "-240 -90 0"}, {"angles", "0 30 0"}}});
    add_props(map);
    add_door_and_sounds(map);
    map.begin_brush_entity({{{"classname", "func_brush"},
                             {"targetname", "crate"},
                             {"hammerid", "7"},
                             {"origin", "-56 -80 20"},
                             {"angles", "0 20 0"}}});
    map.add_box(Vec3{-20}, Vec3{20}, {"sample/planks"});
    map.add_brush({Vec3{-20}, Vec3{20}});
    add_button(map);

    map.pack_file("materials/sample/sign.vmt", Buffer{"UnlitGeneric { $basetexture sample/sign }"});
    map.pack_file("materials/sample/sign.vtf", vtf::encode(sign()));
    return map.build();
}

std::map<std::string, Buffer> sample_game() {
    auto files = sample_sounds();
    const auto texture = [&](std::string_view name, const image::Picture& picture) {
        files[fmt::format("materials/sample/{}.vtf", name)] = vtf::encode(picture);
    };
    const auto material = [&](std::string_view name, std::string_view shader, std::string_view parameters) {
        files[fmt::format("materials/sample/{}.vmt", name)].append(
            fmt::format("{}\n{{\n\t{}\n}}\n", shader, parameters));
    };

    texture("bricks", bricks());
    texture("bricks_normal", brick_normals());
    texture("tiles", floor_tiles());
    texture("planks", planks());
    texture("grate", grate());
    texture("plaster", speckled({215, 212, 205, 255}));
    texture("grass", speckled({85, 140, 60, 255}));
    texture("dirt", speckled({125, 95, 65, 255}));
    material("bricks", "LightmappedGeneric", "$basetexture sample/bricks $bumpmap sample/bricks_normal");
    material("tiles", "LightmappedGeneric", "$basetexture sample/tiles");
    material("planks", "LightmappedGeneric", "$basetexture sample/planks");
    material("plaster", "LightmappedGeneric", "$basetexture sample/plaster");
    material("grate", "LightmappedGeneric", "$basetexture sample/grate $alphatest 1 $nocull 1");
    material("ground", "WorldVertexTransition", "$basetexture sample/grass $basetexture2 sample/dirt");
    material("lamp", "UnlitGeneric", R"($color "[1 1 0.9]")");

    files[sample_map_path] = two_rooms().serialize();
    files["gameinfo.txt"].append(R"("GameInfo"
{
	game "DigitalHeaven Sample"
	FileSystem { SearchPaths { game |gameinfo_path|. } }
}
)");
    return files;
}

}  // namespace dh::source::sample
