#include "platforms/source/sample/model_builder.hpp"
#include "tests/support/level.hpp"

namespace dh::source {
namespace {

using namespace test;

const std::vector<geometry::Hull>& hulls_of(const scene::Node& node, std::size_t collider = 0) {
    return *node.colliders.at(collider).hulls;
}

bool starts_solid(const scene::Node& node) {
    return std::ranges::any_of(node.colliders, [](const scene::Collider& one) {
        return one.enabled && one.kind == scene::ColliderKind::solid;
    });
}

/// A cube of 16 units round its origin, which is its one solid too.
void add_crate(Level& level) {
    auto files = sample::build_model("models/crate", {.body_parts = {{{sample::box_mesh(Vec3{-8}, Vec3{8})}}},
                                                      .textures = {"floor"},
                                                      .solid = Box{Vec3{-8}, Vec3{8}}});
    auto& mdl = files["models/crate.mdl"];
    auto header = ByteReader{mdl, "mdl"}.read<studio::Header>();
    header.hull_bounds = {Vec3{-8, -4, 0}, Vec3{8, 4, 2}};
    std::memcpy(mdl.data(), &header, sizeof(header));
    for (const auto& [path, bytes] : files) level.game[path] = chars_of(bytes);
}

void add_prop(Level& level, const char* class_name, const char* name, const char* origin, Entity more = {}) {
    more.keys.insert(
        more.keys.end(),
        {{"classname", class_name}, {"targetname", name}, {"origin", origin}, {"model", "models/crate.mdl"}});
    level.map.add_entity(std::move(more));
}

TEST_CASE_FIXTURE(Level, "brushes become hulls of their kind, and water is none") {
    using namespace bsp::contents;
    map.add_brush({{-16, -32, -8}, {16, 32, 0}});
    map.add_brush({Vec3{0}, Vec3{1}}, player_clip);
    map.add_brush({Vec3{0}, Vec3{2}}, ladder);
    map.add_brush({Vec3{0}, Vec3{3}}, liquid);
    import();
    const auto& world = node("collision");
    REQUIRE(world.colliders.size() == 3);
    CHECK(hulls_of(world).size() == 1);
    CHECK(spans(world, hulls_of(world)[0].points, {-16, -32, -8}, {16, 32, 0}));
    CHECK(world.colliders[1].kind == scene::ColliderKind::player_clip);
    CHECK(spans(world, hulls_of(world, 2)[0].points, Vec3{0}, Vec3{2}));
}

TEST_CASE("a brush entity collides when it is solid as the map starts, however it draws") {
    for (const auto& [entity, is_solid] : std::vector<std::pair<Entity, bool>>{
             {{{{"classname", "func_brush"}, {"rendermode", "10"}}}, true},
             {{{{"classname", "func_brush"}, {"Solidity", "1"}}}, false},
             {{{{"classname", "func_brush"}, {"StartDisabled", "1"}}}, false},
             {{{{"classname", "func_brush"}, {"StartDisabled", "1"}, {"Solidity", "2"}}}, true},
             {{{{"classname", "func_wall_toggle"}, {"spawnflags", "1"}}}, false},
             {{{{"classname", "func_lod"}, {"Solid", "1"}}}, false},
             {{{{"classname", "func_physbox"}, {"spawnflags", "16384"}}}, false},
             {{{{"classname", "func_door"}}}, true},
             {{{{"classname", "func_door"}, {"spawnflags", "8"}}}, false},
             {{{{"classname", "func_door_rotating"}, {"spawnflags", "4"}}}, false},
             {{{{"classname", "trigger_once"}}}, false}}) {
        Level level;
        level.map.begin_brush_entity(entity);
        level.map.add_brush({Vec3{0}, Vec3{8}});
        level.import();
        CHECK(starts_solid(level.node("model_1")) == is_solid);
    }
}

TEST_CASE_FIXTURE(Level, "a flat displacement is one slab, and a hill has hulls just under its surface") {
    map.add_displacement({{0, 64, 0}, {64, 0, 0}, {0, -64, 0}}, {"floor"}, 2,
                         [](Vec2) { return bsp::DisplacementVertex{{0, 0, 1}, 5}; });
    map.add_displacement({{0, 64, 0}, {64, 0, 0}, {0, -64, 0}}, {"floor"}, 2,
                         [](Vec2 at) { return bsp::DisplacementVertex{{0, 0, 1}, at == Vec2{0.5F} ? 9.0F : 0}; });
    import();
    const auto& hulls = hulls_of(node("collision"));
    CHECK(spans(node("collision"), hulls.at(0).points, {0, 0, -3}, {64, 64, 5}));
    CHECK(hulls.size() == 1 + 12 + 8);
    CHECK(std::ranges::all_of(hulls, [](const geometry::Hull& hull) { return volume_of(hull) > 0; }));
}

TEST_CASE_FIXTURE(Level, "props collide by their class and their solid key") {
    add_crate(*this);
    add_prop(*this, "prop_dynamic", "physics", "0 0 0", {{{"solid", "6"}}});
    add_prop(*this, "prop_dynamic", "upright", "0 0 0", {{{"solid", "2"}, {"angles", "0 90 0"}}});
    add_prop(*this, "prop_dynamic", "turned", "0 0 0", {{{"solid", "3"}, {"angles", "0 90 0"}}});
    add_prop(*this, "prop_dynamic", "no_key", "0 0 0");
    add_prop(*this, "prop_dynamic", "disabled", "0 0 0", {{{"solid", "6"}, {"spawnflags", "256"}}});
    add_prop(*this, "prop_physics", "debris", "0 0 0", {{{"spawnflags", "4"}}});
    add_prop(*this, "prop_ragdoll", "ragdoll", "0 0 0");
    map.add_static_prop("models/crate.mdl", {.angles = {0, 90, 0}, .solid = 2});
    import();
    const auto fills = [&](const char* name, Vec3 lower, Vec3 upper) {
        return spans(node(name), hulls_of(node(name)).at(0).points, lower, upper);
    };
    CHECK(fills("physics", Vec3{-8}, Vec3{8}));
    CHECK(volume_of(hulls_of(node("physics"))[0]) > 0);
    CHECK(fills("upright", {-8, -4, 0}, {8, 4, 2}));
    CHECK(fills("turned", {-4, -8, 0}, {4, 8, 2}));
    CHECK(fills("crate_0", {-4, -8, 0}, {4, 8, 2}));
    for (const auto* name : {"no_key", "disabled", "debris", "ragdoll"}) CHECK_FALSE(starts_solid(node(name)));
}

TEST_CASE_FIXTURE(Level, "physics props settle lowest first, through clips and onto water") {
    add_crate(*this);
    map.add_brush({{-128, -128, -8}, {128, 128, 0}});
    map.add_brush({{-128, -128, 20}, {128, 128, 22}}, bsp::contents::player_clip);
    map.add_brush({{-128, -128, 300}, {128, 128, 310}});
    map.add_brush({{80, -128, 0}, {128, 128, 10}}, bsp::contents::liquid);
    add_prop(*this, "prop_physics", "upper", "4 0 100");
    add_prop(*this, "prop_physics", "lower", "0 0 50");
    add_prop(*this, "prop_physics", "debris", "0 0 150", {{{"spawnflags", "4"}}});
    add_prop(*this, "prop_physics", "afloat", "100 0 50");
    add_prop(*this, "prop_physics", "asleep", "-50 0 50", {{{"spawnflags", "1"}}});
    add_prop(*this, "prop_physics", "hinged", "-100 0 50");
    add_prop(*this, "prop_physics", "outside", "500 0 50");
    map.add_entity({{{"classname", "phys_hinge"}, {"attach1", "Hinged"}}});
    import();
    for (const auto& [name, height] : {std::pair{"lower", 8},
                                       {"upper", 24},
                                       {"debris", 8},
                                       {"afloat", 18},
                                       {"asleep", 50},
                                       {"hinged", 50},
                                       {"outside", 50}})
        CHECK(source_position(node(name).position).z == doctest::Approx(height).epsilon(0.001));
    CHECK(imported.counts["settling"]["unsupportedProps"] == 1);
    CHECK(imported.entity_props.at(3).rests_on == "water");
}

TEST_CASE_FIXTURE(Level, "a pool that was cut in pieces is one box, in place of its faces") {
    game["materials/pool.vmt"] = "Water { %compilewater 1 }";
    map.add_panel({{0, 64, 16}, {64, 0, 0}, {0, -64, 0}}, {.name = "pool", .flags = bsp::surface::water});
    map.add_brush({{0, 0, 0}, {20, 64, 16}}, bsp::contents::liquid);
    map.add_brush({{40, 0, 0}, {64, 64, 16}}, bsp::contents::liquid);
    map.add_brush({{20, 0, 0}, {40, 64, 16}}, bsp::contents::liquid);
    map.begin_brush_entity({{{"classname", "func_water_analog"}, {"origin", "0 0 100"}}});
    map.add_panel({{0, 8, 8}, {8, 0, 0}, {0, -8, 0}}, {.name = "pool", .flags = bsp::surface::water});
    map.add_brush({Vec3{0}, Vec3{8}}, bsp::contents::liquid);
    import();
    const auto fills = [&](const char* name, Vec3 lower, Vec3 upper) {
        return spans(node(name), {node(name).water.at(0).box.lower, node(name).water[0].box.upper}, lower, upper);
    };
    CHECK(imported.counts["water"]["waterBoxes"] == 2);
    CHECK(fills("water1", Vec3{0}, {64, 64, 16}));
    CHECK(fills("model_1", {0, 0, 100}, {8, 8, 108}));
    CHECK(node("water").mesh_stands_in);
    CHECK(scene.meshes.at(must(node("world").mesh)).primitives.size() == 1);
}

TEST_CASE_FIXTURE(Level, "a water face that spans two boxes is replaced too") {
    game["materials/pool.vmt"] = "Water { %compilewater 1 }";
    map.add_panel({{0, 64, 16}, {64, 0, 0}, {0, -64, 0}}, {.name = "pool", .flags = bsp::surface::water});
    map.add_brush({{0, 0, 0}, {20, 64, 16}}, bsp::contents::liquid);
    map.add_brush({{20, 0, 8}, {64, 64, 16}}, bsp::contents::liquid);
    import();
    CHECK(imported.counts["water"]["waterBoxes"] == 2);
    CHECK(imported.counts["water"]["waterFacesReplaced"] == 1);
}

TEST_CASE_FIXTURE(Level, "a ladder between two points is the room that its climber takes up") {
    map.add_entity({{{"classname", "func_useableladder"},
                     {"targetname", "up"},
                     {"origin", "5 5 5"},
                     {"point0", "0 0 100"},
                     {"point1", "0 0 0"}}});
    import();
    CHECK(node("up").colliders.at(0).kind == scene::ColliderKind::ladder);
    CHECK(spans(node("up"), hulls_of(node("up")).at(0).points, {-16, -16, 0}, {16, 16, 172}));
}

TEST_CASE_FIXTURE(Level, "a slanted ladder leaves the room under it free") {
    map.add_entity(
        {{{"classname", "func_useableladder"}, {"targetname", "up"}, {"point0", "0 0 0"}, {"point1", "100 0 100"}}});
    import();
    CHECK(volume_of(hulls_of(node("up")).at(0)) / std::pow(meters_per_unit, 3) ==
          doctest::Approx(32 * (32 * 72 + 100 * 72 + 100 * 32)).epsilon(0.001));
}

TEST_CASE_FIXTURE(Level, "a model has the physics of the first that it includes with any") {
    add_crate(*this);
    for (const auto& [path, bytes] :
         sample::build_model("models/twin", {.body_parts = {{{sample::box_mesh(Vec3{-1}, Vec3{1})}}},
                                             .textures = {"floor"},
                                             .includes = {"models/absent.mdl", "models/Crate.mdl"}}))
        game[path] = chars_of(bytes);
    map.add_entity({{{"classname", "prop_dynamic"}, {"model", "models/twin.mdl"}}});
    import();
    CHECK(scene.models.at(0).load({}, progress.warnings(), {}).solids.size() == 1);
}

TEST_CASE_FIXTURE(Level, "a tree that loops costs the collision, and not the map") {
    map.add_brush({Vec3{0}, Vec3{8}});
    auto image = map.build();
    edit_records<bsp::TreeNode>(image[bsp::Lump::nodes], [](auto& nodes) { nodes[0].children[0] = 0; });
    import(image);
    CHECK(warned("lumpUnreadable") == Strings{"tree"});
    CHECK(drawn_by("world").indices.size() == 6);
}

}  // namespace
}  // namespace dh::source
