#include "tests/support/stage.hpp"

namespace dh::play {
namespace {

using namespace test;
using logic::Input;
using logic::Output;

TEST_CASE_FIXTURE(Stage, "triggers give their edges, repeat by their wait, and heed their switch") {
    start(R"({ classname trigger_multiple targetname many lower "0 0 0" upper "64 64 64" wait 1 spawnflags 1 }
             { classname trigger_once targetname once lower "0 0 0" upper "64 64 64" spawnflags 1 StartDisabled 1 }
             { classname trigger_multiple targetname npcs lower "0 0 0" upper "64 64 64" spawnflags 2 OnTrigger "once,Kill,,0,-1" })");
    move_to({-17, 0, 0});
    wait(1);
    move_to({-15, 0, 0});
    wait(1.5);
    send("once", Input::enable);
    wait(1);
    send("many", Input::disable);
    wait(1);
    CHECK(times_of("many", Output::on_start_touch) == Times{1});
    CHECK(times_of("many", Output::on_trigger) == Times{1, 2, 3});
    CHECK(times_of("many", Output::on_end_touch_all) == Times{3.5});
    CHECK(times_of("once", Output::on_trigger) == Times{2.5});
    CHECK_FALSE(object("once").look.is_alive);
    CHECK(times_of("npcs", Output::on_start_touch).empty());
    CHECK(imported.logic.dropped.at(0).why == "noToucher");
}

TEST_CASE_FIXTURE(Stage, "a trigger has the shape of its brushes, and not of their bounds") {
    start(
        R"({ classname trigger_multiple targetname beam lower "-200 -1 0" upper "200 1 8" angles "0 45 0" spawnflags 1 })");
    move_to({100, -100, 0});
    wait(1);
    move_to({100, 100, 0});
    CHECK(times_of("beam", Output::on_start_touch) == Times{1});
}

TEST_CASE_FIXTURE(Stage, "filters go by a name that the player was given, their class and their team") {
    start(
        R"({ classname trigger_multiple lower "0 0 0" upper "8 8 8" spawnflags 1 OnStartTouch "!activator,AddOutput,targetname Winner_1,0,-1" }
             { classname trigger_multiple targetname gate lower "100 0 0" upper "108 8 8" spawnflags 1 filtername all
               OnStartTouch "winner*,AddOutput,gravity 0.5,0,-1" OnStartTouch "!activator,AddOutput,basevelocity 0 0 100,0,-1" }
             { classname filter_multi targetname all Filter01 name Filter02 class Filter03 team }
             { classname filter_multi targetname ring Filter01 ring Filter02 team FilterType 1 }
             { classname filter_activator_name targetname name filtername winner_* }
             { classname filter_activator_class targetname class filterclass npc_crow Negated 1 }
             { classname filter_activator_team targetname team filterteam 3 })",
        {.team = 3});
    for (const float x : {100.0F, 0.0F, 100.0F}) {
        move_to({x, 0, 0});
        wait(1);
    }
    send("ring", Input::test);
    CHECK(times_of("gate", Output::on_start_touch) == Times{2});
    CHECK(times_of("ring", Output::on_pass) == Times{3});
    CHECK(world->player.gravity == 0.5F);
    CHECK(is_near(vector_of(effects(Effect::Kind::add_velocity).at(0)), Vec3{0, 2.54F, 0}));
}

TEST_CASE_FIXTURE(Stage, "a look must last, and may time out") {
    start(
        R"({ classname trigger_look targetname look lower "0 0 0" upper "8 8 8" target north LookTime 0.5 FieldOfView 0.9 spawnflags 128 }
             { classname trigger_look targetname late lower "0 0 0" upper "8 8 8" target north LookTime 0.5 FieldOfView 0.9 Timeout 0.75 }
             { classname info_target targetname north origin "0 500 64" })");
    move_to({0, 0, 0});
    wait(1);
    world->player.facing.yaw = 90;
    world->settle();
    wait(3);
    CHECK(times_of("look", Output::on_trigger) == Times{1.5});
    CHECK(times_of("late", Output::on_timeout) == Times{0.75});
    CHECK(times_of("late", Output::on_trigger).empty());
}

TEST_CASE_FIXTURE(Stage, "each kind of teleport puts its subject where the game does") {
    start(R"({ classname trigger_teleport lower "0 0 0" upper "8 8 8" spawnflags 1 target far }
             { classname trigger_teleport lower "100 0 0" upper "108 8 8" spawnflags 1 target far landmark mark }
             { classname trigger_teleport_relative origin "200 0 0" lower "0 0 0" upper "8 8 8" spawnflags 1 teleportoffset "0 0 500" }
             { classname point_teleport targetname fetch target mark origin "7 8 9" }
             { classname point_teleport targetname call target !player origin "0 -900 0" }
             { classname info_landmark targetname mark origin "100 0 0" }
             { classname info_teleport_destination targetname far origin "0 1000 0" angles "10 90 0" })");
    move_to({105, 2, 0});
    CHECK(is_near(player_at(), Vec3{5, 1002, 0}, 0.01F));
    CHECK(world->player.facing.yaw == 0);
    move_to({5, 2, 0});
    CHECK(is_near(player_at(), Vec3{0, 1000, 0}, 0.01F));
    CHECK(is_near(Vec2{world->player.facing.yaw, world->player.facing.pitch}, Vec2{90, -10}));
    move_to({201, 0, 0});
    CHECK(is_near(player_at(), Vec3{204, 4, 504}, 0.01F));
    send("fetch", Input::teleport);
    send("call", Input::teleport);
    CHECK(is_at("mark", {7, 8, 9}));
    CHECK(is_near(player_at(), Vec3{0, -900, 0}, 0.01F));
}

TEST_CASE_FIXTURE(Stage, "what has a parent is not teleported, and triggers that can do nothing are reported") {
    start(R"({ classname point_teleport targetname fetch target mark origin "7 8 9" }
             { classname info_target targetname mark parentname fetch origin "100 0 0" }
             { classname trigger_teleport lower "0 0 0" upper "8 8 8" spawnflags 1 target nowhere }
             { classname trigger_once lower "0 0 0" upper "8 8 8" spawnflags 2 })");
    send("fetch", Input::teleport);
    CHECK(is_at("mark", {100, 0, 0}));
    REQUIRE(imported.logic.left_out.size() == 2);
    CHECK(imported.logic.left_out[0].why == "noTarget");
    CHECK(imported.logic.left_out[1].why == "noToucher");
}

TEST_CASE_FIXTURE(Stage, "a push lasts while the player is in it, and damage comes twice a second until they die") {
    start(R"({ classname trigger_push lower "0 0 0" upper "8 8 8" spawnflags 1 pushdir "-90 0 0" speed 100 }
             { classname trigger_hurt targetname lava lower "0 0 0" upper "8 8 8" spawnflags 1 damage 20 damagemodel 1 damagecap 80 })");
    move_to({0, 0, 0});
    CHECK(is_near(world->player.push, Vec3{0, 2.54F, 0}));
    wait(5);
    CHECK(effects(Effect::Kind::damage) == std::vector<logic::Value>{10.0F, 20.0F, 40.0F, 40.0F});
    CHECK(times_of("lava", Output::on_hurt) == Times{0, 0.5, 1, 1.5});
    CHECK(effects(Effect::Kind::death).size() == 1);
    CHECK(player_at().x == doctest::Approx(-5000));
    CHECK(world->player.push == Vec3{0});
}

TEST_CASE_FIXTURE(Stage,
                  "a trigger for players on foot lets one in, and a filter without a name matches one who has none") {
    start(
        R"({ classname trigger_multiple targetname gate lower "0 0 0" upper "8 8 8" spawnflags 512 filtername nameless }
             { classname filter_activator_name targetname nameless })");
    move_to({0, 0, 0});
    CHECK(times_of("gate", Output::on_start_touch) == Times{0});
}

}  // namespace
}  // namespace dh::play
