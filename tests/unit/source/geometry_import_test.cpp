#include <glm/gtc/quaternion.hpp>

#include <random>

#include "core/geometry/triangulate.hpp"
#include "platforms/source/import/light_styles.hpp"
#include "platforms/source/import/space.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/maps.hpp"

namespace dh::source {
namespace {

using namespace test;

using bsp::Lump;
using sample::BspBuilder;

constexpr sample::Panel floor_panel{{0, 64, 16}, {128, 0, 0}, {0, -64, 0}};

Vec3 facing_of(const scene::Primitive& primitive, std::size_t first_index) {
    const auto corner = [&](std::size_t step) { return primitive.positions[primitive.indices[first_index + step]]; };
    return geometry::area_normal(std::array{corner(0), corner(1), corner(2)});
}

/// Light that says where it is.
Vec3 position_as_light(Vec3 position, Vec3 /*normal*/) {
    return {position.x / 128, position.y / 64, 1};
}

void check_light_matches_position(const scene::Scene& scene) {
    const auto& primitive = scene.meshes.at(0).primitives.at(0);
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        const auto at = primitive.positions[vertex] / meters_per_unit;
        CHECK(is_near(light_at(scene, primitive, vertex), position_as_light({at.x, -at.z, 0}, {}), 0.01F));
    }
}

TEST_CASE_FIXTURE(Unwatched, "a face arrives in meters with Y up, facing out, textured and lit in place") {
    BspBuilder map{position_as_light};
    map.add_panel(floor_panel, {"floor"});
    const auto scene = import_scene(map.build(), progress).scene;
    const auto& primitive = scene.meshes.at(0).primitives.at(0);

    CHECK(is_near(primitive.positions.at(1), Vec3{128, 16, -64} * 0.0254F));
    CHECK(primitive.normals.at(0) == Vec3{0, 1, 0});
    CHECK(facing_of(primitive, 0).y > 0);
    CHECK(primitive.uvs == std::vector<Vec2>{{0, 0}, {2, 0}, {2, 1}, {0, 1}});
    check_light_matches_position(scene);
}

TEST_CASE_FIXTURE(Unwatched, "a displacement starts at its own corner, and keeps the flat face's texture") {
    BspBuilder map{position_as_light};
    map.add_displacement(floor_panel, {"floor"}, 2,
                         [](Vec2 place) { return bsp::DisplacementVertex{{0, 0, 1}, 32 * place.x, 0}; });
    const auto scene = import_scene(map.build(), progress).scene;
    const auto& primitive = scene.meshes.at(0).primitives.at(0);

    REQUIRE(primitive.indices.size() == 32 * 3);
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        const auto at = primitive.positions[vertex] / meters_per_unit;
        CHECK(at.y == doctest::Approx(16 + at.x / 4));
        CHECK(primitive.uvs[vertex].x == doctest::Approx(at.x / 64));
        CHECK(is_near(primitive.normals[vertex], glm::normalize(Vec3{-1, 4, 0})));
    }
    CHECK(facing_of(primitive, 0).y > 0);
    check_light_matches_position(scene);
}

TEST_CASE("angles turn as Source's do") {
    const auto turned = [](Vec3 angles, Vec3 direction) { return scene_rotation(angles) * scene_direction(direction); };
    CHECK(is_near(turned({0, 90, 0}, {1, 0, 0}), scene_direction({0, 1, 0})));
    CHECK(is_near(turned({90, 0, 0}, {1, 0, 0}), scene_direction({0, 0, -1})));
    CHECK(is_near(turned({0, 0, 90}, {0, 1, 0}), scene_direction({0, 0, 1})));
    CHECK(is_near(turned({90, 90, 0}, {0, 0, 1}), scene_direction({0, 1, 0})));
}

TEST_CASE_FIXTURE(Unwatched, "brush entities are placed once, shared, named and hidden as in the game") {
    BspBuilder map;
    map.begin_brush_entity(
        {{{"classname", "func_door"}, {"targetname", "gate"}, {"hammerid", "9"}, {"origin", "100 0 0"}}});
    map.add_panel(floor_panel, {"floor"});
    map.add_entity({{{"classname", "func_wall"}, {"hammerid", "9"}, {"angles", "0 90 0"}, {"model", "*1"}}});
    map.add_entity({{{"classname", "trigger_once"}, {"model", "*1"}}});
    map.add_entity({{{"classname", "func_brush"}, {"StartDisabled", "1"}, {"model", "*1"}}});
    map.add_entity({{{"classname", "func_brush"}, {"rendermode", "10"}, {"model", "*1"}}});
    map.add_entity({{{"classname", "func_brush"}, {"targetname", "Cover"}, {"model", "*1"}}});
    map.add_entity({{{"classname", "func_areaportalwindow"}, {"target", "cover"}, {"model", "*7"}}});
    const auto scene = import_scene(map.build(), progress).scene;

    Strings nodes;
    for (const auto& node : scene.nodes)
        nodes.push_back(fmt::format("{} {} {}", node.id, node.name,
                                    !node.mesh     ? "empty"
                                    : node.visible ? "shown"
                                                   : "hidden"));
    CHECK(nodes == Strings{"world world empty", "h9 gate shown", "e2 model_1 shown", "e3 model_1 hidden",
                           "e4 model_1 hidden", "e5 model_1 hidden", "e6 Cover hidden",
                           "e7 func_areaportalwindow_7 empty"});
    REQUIRE(scene.meshes.size() == 1);
    CHECK(is_near(scene.nodes[1].position, Vec3{2.54F, 0, 0}));
    CHECK(scene.meshes[0].primitives[0].positions[0].x == 0);
    CHECK(scene.nodes[2].rotation.w == 1);
    CHECK(warned("badGeometry") == Strings{"*7"});
    CHECK_FALSE(scene.lightmap);
}

TEST_CASE_FIXTURE(Unwatched, "sky and tool faces are left out, and a face without light is full-bright") {
    BspBuilder map{[](Vec3, Vec3) { return Vec3{0.25F}; }};
    map.add_panel(floor_panel, {"lit"});
    map.add_panel(floor_panel, {.name = "TOOLS/TOOLSBLACK", .flags = bsp::surface::no_light});
    map.add_panel(floor_panel, {"tools/toolsinvisible"});
    map.add_panel(floor_panel, {.name = "own_sky", .flags = bsp::surface::sky});
    const auto scene = import_scene(map.build(), progress).scene;

    REQUIRE(scene.meshes.at(0).primitives.size() == 2);
    CHECK(light_at(scene, scene.meshes[0].primitives[1], 2) == Vec3{1});
    CHECK(scene.materials[1].tint == Vec4{0, 0, 0, 1});
    CHECK(warned("unresolved") == Strings{"lit"});
}

TEST_CASE_FIXTURE(Unwatched, "HDR light is preferred") {
    BspBuilder dim{[](Vec3, Vec3) { return Vec3{0.25F}; }};
    BspBuilder bright{[](Vec3, Vec3) { return Vec3{6}; }};
    for (auto* builder : {&dim, &bright}) builder->add_panel(floor_panel, {"floor"});
    auto map = dim.build();
    map[Lump::lighting_hdr] = std::move(bright.build()[Lump::lighting]);
    const auto scene = import_scene(map, progress).scene;
    CHECK(light_at(scene, scene.meshes.at(0).primitives.at(0), 0).r == doctest::Approx(6).epsilon(0.01));
}

TEST_CASE("light styles start as their lights do") {
    const std::vector<Entity> lights{{{{"classname", "light"}, {"style", "32"}, {"spawnflags", "1"}}},
                                     {{{"classname", "light_spot"}, {"style", "33"}, {"pattern", "am"}}},
                                     {{{"classname", "light"}, {"style", "34"}, {"defaultstyle", "4"}}}};
    const auto brightness = starting_brightness(lights);
    CHECK(std::array{brightness[0], brightness[4], brightness[32], brightness[33], brightness[34], brightness[35]} ==
          std::array{1.0F, 0.5F, 0.0F, 0.5F, 0.5F, 1.0F});
}

TEST_CASE_FIXTURE(Unwatched, "a damaged face, pakfile or entity lump costs only itself") {
    auto map = sample::two_rooms();
    const auto triangles = import_scene(map, progress).counts.at("geometry").at("triangles");
    edit_records<bsp::Face>(map[Lump::faces], [](auto& faces) {
        faces[0].first_edge = 1 << 30;
        faces[1].light_offset = 1 << 30;
    });
    map[Lump::pakfile] = noise(100);
    map[Lump::entities] = Buffer{"\x7f\x7f scrambled"};

    CHECK(import_scene(map, progress).counts.at("geometry").at("triangles") == triangles - 2);
    for (const auto* code : {"badGeometry", "badLightmap", "pakfileUnreadable", "entitiesUnreadable"})
        CHECK(warned(code).size() == 1);
}

TEST_CASE_FIXTURE(Unwatched, "nonsense in the entry of a lump that draws nothing is only a warning") {
    auto file = sample::two_rooms().serialize();
    const bsp::LumpEntry nonsense{1 << 30, 1 << 20};
    std::memcpy(file.data() + 8 + 16 * static_cast<std::size_t>(Lump::original_faces), &nonsense, sizeof(nonsense));
    CHECK(import_scene(blob_of(file), progress).scene.meshes.size() == 3);
    CHECK(warned("lumpUnreadable") == Strings{"lump 27"});
}

TEST_CASE("random damage gives an error or a sound scene") {
    std::minstd_rand random{3};
    std::size_t imported = 0;
    auto map = sample::two_rooms();
    for (int round = 0; round < 1500; ++round) {
        auto& lump = map.lumps[random() % map.lumps.size()];
        if (lump.empty()) continue;
        Buffer original{Bytes{lump}};
        for (int hit = 0; hit < 8; ++hit)
            lump.data()[random() % lump.size()] = random() % 2 == 0 ? 0xff : static_cast<std::uint8_t>(random());
        Unwatched job;
        imported += job.progress.warnings().attempt(
                        "refused", "map",
                        [&] {
                            for (const auto& mesh : import_scene(map, job.progress).scene.meshes) {
                                for (const auto& primitive : mesh.primitives) {
                                    REQUIRE(std::ranges::max(primitive.indices) < primitive.positions.size());
                                    REQUIRE(std::ranges::all_of(primitive.uvs,
                                                                [](Vec2 uv) { return std::isfinite(uv.x + uv.y); }));
                                }
                            }
                        })
                        ? 1
                        : 0;
        lump = std::move(original);
    }
    CHECK(imported > 200);
}

CORPUS_TEST("triangles cover the area that the compiler recorded for each face") {
    for (const auto& path : corpus_maps()) {
        CAPTURE(path);
        const auto surfaces = bsp::read_surfaces(bsp::File{corpus_blob(path), {}});
        std::size_t wrong = 0;
        std::vector<Vec3> corners;
        for (const auto& face : surfaces.faces) {
            if (face.displacement >= 0) continue;
            surfaces.read_corners(face, corners);
            scene::Primitive polygon{.positions = corners};
            geometry::triangulate(corners, geometry::area_normal(corners), polygon.indices);
            const auto front = -surfaces.planes[face.plane].normal;
            float area = 0;
            for (std::size_t first = 0; first < polygon.indices.size(); first += 3)
                area += std::abs(glm::dot(facing_of(polygon, first), front)) / 2;
            // Corners are welded by up to half a unit after the area is measured. Some compilers record none.
            float slack = 0;
            for (std::size_t corner = 0; corner < corners.size(); ++corner)
                slack += glm::distance(corners[corner], corners[(corner + 1) % corners.size()]) / 4;
            wrong += face.area == 0 || std::abs(area - face.area) <= slack ? 0 : 1;
        }
        CHECK(wrong == 0);
    }
}

CORPUS_TEST("real terrain is closed at its seams, and its light runs on across them") {
    Unwatched job;
    const auto scene = import_scene(corpus_blob("source/sdk2013-hl2/maps/sdk_vehicles.bsp"), job.progress).scene;
    std::map<std::array<long, 3>, float> first_seen;
    std::size_t shared = 0;
    std::size_t mismatched = 0;
    for (const auto& primitive : scene.meshes.at(0).primitives) {
        for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
            const auto at = primitive.positions[vertex] * 100.0F;
            const float light = light_at(scene, primitive, vertex).g;
            const auto [other, is_new] =
                first_seen.try_emplace({std::lround(at.x), std::lround(at.y), std::lround(at.z)}, light);
            shared += is_new ? 0 : 1;
            mismatched += std::abs(light - other->second) > 0.15F * (light + other->second) ? 1 : 0;
        }
    }
    CHECK(shared > 500);
    CHECK(mismatched < shared / 20);
}

}  // namespace
}  // namespace dh::source
