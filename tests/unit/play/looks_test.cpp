#include "tests/support/models.hpp"
#include "tests/support/stage.hpp"

namespace dh::play {
namespace {

using namespace test;
using logic::Input;
using logic::Output;

TEST_CASE_FIXTURE(Stage, "a brush that is enabled shows and collides, and an unseen one only collides") {
    start(R"({ classname func_brush targetname wall lower "0 0 0" upper "8 8 8" StartDisabled 1 }
             { classname func_brush targetname gate lower "0 0 0" upper "8 8 8" StartDisabled 1 rendermode 10 }
             { classname logic_auto OnMapSpawn "func_brush,Enable,,0,-1" OnMapSpawn "wall,Color,255 51 0,0,-1" })");
    const auto is_blocked = [&] { return !world->is_clear({-1, 0.1F, -0.1F}, {1, 0.1F, -0.1F}); };
    CHECK_FALSE((is_blocked() || object("wall").look.visible));
    wait(1);
    CHECK((is_blocked() && object("wall").look.visible));
    CHECK((object("gate").look.collides && !object("gate").look.visible));
    CHECK(is_near(object("wall").look.color, Vec4{1, 0.2F, 0, 1}));
}

TEST_CASE_FIXTURE(Stage, "things break by damage or under the player, and take their children along") {
    start(R"({ classname func_breakable targetname crate lower "0 0 0" upper "8 8 8" health 20 }
             { classname func_breakable targetname ice lower "100 0 -8" upper "164 64 0" health 1 spawnflags 4 PressureDelay 2 }
             { classname env_sprite targetname glow parentname crate })");
    move_to({120, 20, 0});
    for (int blow = 0; blow < 2; ++blow) {
        send("crate", Input::damage, 10.0F);
        wait(1.5);
    }
    CHECK(times_of("crate", Output::on_break) == Times{1.5});
    CHECK(times_of("ice", Output::on_break) == Times{2});
    CHECK_FALSE(object("glow").look.is_alive);
}

TEST_CASE_FIXTURE(
    Stage, "a prop plays a clip for its length, goes back to its default, and has the skins that it is told to wear") {
    auto model = two_boxes();
    model.textures = {"floor", "other"};
    model.skins = {{0, 1}, {1, 0}, {1, 1}};
    model.sequences.push_back(swing("Swing", 61));
    model.sequences.push_back(swing("sway", 9));
    model.sequences.back().flags = source::studio::motion::loops;
    for (const auto& [path, bytes] : source::sample::build_model("models/arm", model)) game[path] = chars_of(bytes);
    start(R"({ classname prop_dynamic targetname arm model models/arm.mdl DefaultAnim sway }
             { classname logic_auto OnMapSpawn "arm,SetAnimation,SWING,0.8,-1" OnMapSpawn "arm,SetPlaybackRate,0.5,1.8,-1" OnMapSpawn "arm,Skin,2,0,-1" })");
    wait(2);
    CHECK(lower(object("arm").look.clip) == "swing");
    wait(9);
    CHECK(times_of("arm", Output::on_animation_done) == Times{4});
    CHECK(object("arm").look.clip == "sway");
    CHECK(object("arm").look.skin == 2);
    CHECK(must(node("arm").instance).later_skins == std::set<std::size_t>{2});
}

TEST_CASE_FIXTURE(Stage, "a lamp switches and fades its style, and one without a style is not called mapped") {
    start(R"({ classname light targetname lamp style 32 spawnflags 1 } { classname light targetname baked }
             { classname logic_auto OnMapSpawn "lamp,TurnOn,,0,-1" OnMapSpawn "lamp,FadeToPattern,a,0.8,-1" OnMapSpawn "baked,TurnOff,,0,-1" })");
    CHECK(object("lamp").look.brightness == 0.0F);
    wait(0.5);
    CHECK(object("lamp").look.brightness == 1.0F);
    wait(1.05);
    CHECK(must(object("lamp").look.brightness) == doctest::Approx(0.5));
    CHECK(imported.logic.dropped.size() == 1);
}

TEST_CASE_FIXTURE(Stage, "fire burns out, sparks come while they are on, and a shake weakens with distance") {
    start(R"({ classname env_fire targetname fire health 3 } { classname env_spark targetname spark MaxDelay 0 }
             { classname env_shake targetname quake origin "-4900 0 0" radius 400 amplitude 16 frequency 5 duration 2 }
             { classname npc_crow targetname crow } { classname lua_run })");
    for (const auto* name : {"fire", "spark", "quake"}) send(name, Input::start);
    wait(1);
    send("spark", Input::stop);
    wait(5);
    CHECK(times_of("fire", Output::on_stop) == Times{3});
    CHECK(effects(Effect::Kind::burst).size() == 10);
    CHECK(is_near(vector_of(effects(Effect::Kind::shake).at(0)), Vec3{12 * source::meters_per_unit, 5, 2}));
    REQUIRE(imported.logic.left_out.size() == 2);
    CHECK(imported.logic.left_out[0].why == "npc");
    CHECK(imported.logic.left_out[1].why == "script");
}

TEST_CASE_FIXTURE(Stage, "what only an input breaks has its health all the same, and a text can show it") {
    start(
        R"({ classname func_breakable targetname boss lower "0 0 0" upper "8 8 8" health 100 spawnflags 1 OnHealthChanged "bar,SetText,,0,-1" }
             { classname game_text targetname bar })");
    send("boss", Input::damage, 500.0F);
    send("boss", Input::remove_health, 10.0F);
    send("bar", Input::display);
    CHECK(effects(Effect::Kind::message) == std::vector<logic::Value>{"0.9"});
}

}  // namespace
}  // namespace dh::play
