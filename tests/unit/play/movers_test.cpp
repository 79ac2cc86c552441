#include "platforms/source/sample/model_builder.hpp"
#include "tests/support/stage.hpp"

namespace dh::play {
namespace {

using namespace test;
using logic::Input;
using logic::Output;

TEST_CASE_FIXTURE(Stage,
                  "a sliding door goes its size less its lip, waits, comes back, and carries what is parented to it") {
    start(
        R"({ classname func_door targetname door lower "0 0 0" upper "8 64 108" movedir "-90 0 0" lip 8 speed 50 wait 3 spawnflags 256 }
             { classname info_target targetname knob origin "4 4 40" parentname "door,handle" })");
    use("door");
    wait(1);
    CHECK(is_at("knob", {4, 4, 90}));
    use("door");
    wait(7);
    CHECK(times_of("door", Output::on_open) == Times{0});
    CHECK(times_of("door", Output::on_opened) == Times{2});
    CHECK(times_of("door", Output::on_close) == Times{5});
    CHECK(times_of("door", Output::on_closed) == Times{7});
    CHECK(is_at("door", {0, 0, 0}));
}

TEST_CASE_FIXTURE(Stage, "a locked door refuses all but closing, and one without the flag ignores the player's use") {
    start(R"({ classname func_door targetname locked lower "0 0 0" upper "100 8 8" spawnflags 2336 spawnpos 1 }
             { classname func_door targetname remote lower "0 0 0" upper "100 8 8" })");
    CHECK(is_at("locked", {100, 0, 0}));
    use("locked");
    use("remote");
    send("locked", Input::close);
    wait(1);
    send("locked", Input::open);
    wait(1);
    send("locked", Input::unlock);
    use("locked");
    CHECK(times_of("locked", Output::on_locked_use) == Times{0});
    CHECK(times_of("locked", Output::on_open) == Times{2});
    CHECK(times_of("remote", Output::on_open).empty());
}

TEST_CASE_FIXTURE(Stage,
                  "a swinging door opens away from its user, unless it is one-way, and about the axis of its flags") {
    start(R"({ classname func_door_rotating targetname both lower "0 -1 0" upper "50 1 90" distance 90 spawnflags 288 }
             { classname func_door_rotating targetname one lower "0 -1 0" upper "50 1 90" distance 90 spawnflags 306 }
             { classname func_door_rotating targetname hatch lower "0 0 0" upper "50 50 1" distance 90 spawnflags 160 angles "0 90 0" })");
    for (const float side : {1.0F, -1.0F}) {
        move_to({25, -200 * side, 0});
        for (const auto* name : {"both", "one"}) use(name);
        send("hatch", Input::open);
        wait(1);
        CHECK(is_at("both", {0, 50 * side, 0}, {50, 0, 0}));
        CHECK(is_at("one", {0, -50, 0}, {50, 0, 0}));
        CHECK(is_at("hatch", {0, 0, -50}, {50, 0, 0}));
        for (const auto* name : {"both", "one"}) use(name);
        wait(1);
    }
    CHECK(times_of("both", Output::on_opened) == Times{0.9, 2.9});
}

TEST_CASE_FIXTURE(Stage, "both leaves of a double door swing away from whoever uses either") {
    const Box leaf{{-1, 0, 0}, {1, 48, 90}};
    for (const auto& [path, bytes] : source::sample::build_model(
             "models/door", {.body_parts = {{{source::sample::box_mesh(leaf.lower, leaf.upper)}}},
                             .textures = {"floor"},
                             .solid = leaf}))
        game[path] = chars_of(bytes);
    start(
        R"({ classname prop_door_rotating targetname right slavename left model models/door.mdl origin "0 -48 0" returndelay 1 }
             { classname prop_door_rotating targetname left model models/door.mdl origin "0 48 0" angles "0 180 0" returndelay -1 }
             { classname prop_door_rotating targetname ajar model models/door.mdl origin "0 500 0" spawnpos 3 ajarangles "0 30 0" })");
    CHECK(is_at("ajar", {-24, 541.57F, 0}, {0, 48, 0}));
    move_to({-60, 24, 0});
    CHECK(world->player.object_in_reach() == &object("left"));
    use("left");
    wait(1);
    CHECK(is_at("right", {48, -48, 0}, {0, 48, 0}));
    CHECK(is_at("left", {48, 48, 0}, {0, 48, 0}));
    wait(2);
    CHECK(times_of("left", Output::on_close) == Times{2});
}

TEST_CASE_FIXTURE(Stage, "a slider starts part way, and goes to any position") {
    start(
        R"({ classname func_movelinear targetname piston lower "0 0 0" upper "8 8 8" movedir "0 90 0" movedistance 200 startposition 0.25 speed 100 })");
    send("piston", Input::set_position, 0.5F);
    wait(1);
    CHECK(is_at("piston", {0, 50, 0}));
    send("piston", Input::close);
    wait(2);
    CHECK(is_at("piston", {0, -50, 0}));
    CHECK(times_of("piston", Output::on_closed) == Times{2});
    CHECK(times_of("piston", Output::on_opened).empty());
}

TEST_CASE_FIXTURE(Stage, "a lift turns as it goes down, and takes its rider along") {
    start(
        R"({ classname func_platrot targetname lift lower "-64 -64 -8" upper "64 64 0" origin "0 0 300" height 300 rotation 90 spawnflags 1 })");
    move_to({0, 30, 300});
    send("lift", Input::close);
    wait(2);
    CHECK(is_at("lift", {10, 0, 0}, {10, 0, 0}));
    CHECK(is_near(player_at(), Vec3{30, 0, 0}, 0.1F));
}

TEST_CASE_FIXTURE(Stage, "a door pushes the player, and turns back when it would crush them") {
    map.add_brush({{100, -64, 0}, {108, 64, 128}});
    start(R"({ classname func_door targetname ram lower "-100 -64 0" upper "0 64 128" wait 4 dmg 10 })");
    move_to({50, 0, 0});
    send("ram", Input::open);
    wait(3);
    CHECK(player_at().x == doctest::Approx(84).epsilon(0.02));
    CHECK(times_of("ram", Output::on_blocked_opening).size() == 1);
    CHECK(times_of("ram", Output::on_opened).empty());
    CHECK(is_at("ram", {0, 0, 0}));
    CHECK(world->player.health == 90);
}

TEST_CASE_FIXTURE(Stage, "a fan spins up by its friction, and down half as fast") {
    start(
        R"({ classname func_rotating targetname fan lower "-8 -8 0" upper "8 8 1" maxspeed 90 fanfriction 50 spawnflags 16 }
             { classname func_rotating targetname wheel lower "-8 -8 0" upper "8 8 1" maxspeed 90 spawnflags 7 })");
    const auto yaw = [&] { return glm::degrees(glm::angle(object("fan").pose().rotation)); };
    send("fan", Input::start);
    wait(1);
    CHECK(yaw() == doctest::Approx(45).epsilon(0.02));
    send("fan", Input::stop);
    wait(0.2);
    CHECK(is_at("wheel", {0, 0, -10}, {0, 10, 0}));
    wait(5);
    CHECK(yaw() == doctest::Approx(135).epsilon(0.01));
}

TEST_CASE_FIXTURE(Stage, "a button goes in, waits and comes out; others stay in, toggle or are locked") {
    start(R"({ classname func_button targetname plain lower "0 0 0" upper "24 8 8" wait 2 spawnflags 1024 }
             { classname func_button targetname once lower "0 0 0" upper "24 8 8" wait -1 spawnflags 1025 }
             { classname func_rot_button targetname lever lower "0 0 0" upper "24 8 8" distance 20 spawnflags 32 }
             { classname func_button targetname locked lower "0 0 0" upper "24 8 8" spawnflags 3072 }
             { classname func_button targetname plate lower "500 0 0" upper "524 8 8" spawnflags 256 wait -1 })");
    for (int press = 0; press < 4; ++press) {
        for (const auto* name : {"plain", "once", "lever", "locked", "plate"}) use(name);
        wait(1);
    }
    move_to({510, 0, 8});
    CHECK(times_of("plain", Output::on_pressed) == Times{0, 3});
    CHECK(times_of("plain", Output::on_in) == Times{0.5, 3.5});
    CHECK(times_of("once", Output::on_pressed) == Times{0});
    CHECK(times_of("lever", Output::on_out) == Times{1.5, 3.5});
    CHECK(times_of("locked", Output::on_locked_use).size() == 4);
    CHECK(times_of("plate", Output::on_pressed) == Times{4});
}

TEST_CASE_FIXTURE(Stage, "a wheel turns while it is held, drives a slider by its position, and returns") {
    start(
        R"({ classname momentary_rot_button targetname wheel lower "0 0 0" upper "8 8 8" distance 100 speed 100 returnspeed 50 spawnflags 1024
               Position "gate,SetPosition,,0,-1" }
             { classname func_movelinear targetname gate lower "0 0 0" upper "8 8 8" movedistance 100 speed 1000 })");
    for (int use_count = 0; use_count < 9; ++use_count) {
        use("wheel");
        wait(0.05);
    }
    wait(0.06);
    CHECK(is_at("gate", {50, 0, 0}));
    wait(2);
    CHECK(is_at("gate", {0, 0, 0}));
    CHECK(times_of("wheel", Output::on_pressed) == Times{0});
    CHECK(times_of("wheel", Output::on_released) == Times{0.5});
}

TEST_CASE_FIXTURE(Stage, "a train faces along its track, takes a branch, stops at its end and comes back") {
    start(
        R"({ classname func_tracktrain targetname train lower "-8 -8 0" upper "8 8 8" origin "9 9 9" target a height 4 wheels 10 startspeed 100 spawnflags 2 }
             { classname path_track targetname a target b origin "0 0 0" }
             { classname path_track targetname b target c altpath d origin "100 0 0" speed 50 }
             { classname path_track targetname c origin "200 0 0" }
             { classname path_track targetname d origin "100 100 0" OnPass "!activator,StartBackward,,1,1" })");
    CHECK(is_at("train", {0, 0, 4}));
    send("b", Input::enable_alternate);
    send("train", Input::start_forward);
    wait(2);
    CHECK(is_at("train", {100, 60, 4}, {10, 0, 0}));
    wait(10);
    CHECK(times_of("d", Output::on_pass) == Times{3});
    CHECK(times_of("b", Output::on_pass) == Times{1, 5});
    CHECK(times_of("a", Output::on_pass) == Times{0, 7});
    CHECK(is_at("train", {10, 0, 4}, {10, 0, 0}));
}

TEST_CASE_FIXTURE(Stage, "an old train keeps its middle on the corners, and waits and teleports at them") {
    start(R"({ classname func_train targetname train lower "0 0 0" upper "20 20 20" target a speed 100 }
             { classname path_corner targetname a target b origin "0 0 0" spawnflags 2 }
             { classname path_corner targetname b target c origin "100 0 0" wait 2 speed 50 }
             { classname path_corner targetname c target a origin "100 100 0" spawnflags 1 })");
    send("train", Input::start);
    wait(9);
    CHECK(times_of("c", Output::on_pass) == Times{5});
    CHECK(is_at("train", {100, 100, 0}, Vec3{10}));
    send("train", Input::toggle);
    wait(1);
    CHECK(is_at("train", {50, 0, 0}, Vec3{10}));
}

TEST_CASE_FIXTURE(Stage,
                  "a still button that locks itself comes out again, and a wheel that resets itself turns again") {
    start(
        R"({ classname func_button targetname trap lower "0 0 0" upper "8 8 8" spawnflags 1025 OnPressed "!self,Lock,,0,-1" }
             { classname momentary_rot_button targetname wheel lower "0 0 0" upper "8 8 8" distance 5 spawnflags 1024
               OnFullyClosed "!self,SetPositionImmediately,0,0,-1" })");
    for (int round = 0; round < 2; ++round) {
        for (const auto* name : {"trap", "wheel"}) use(name);
        wait(2);
        send("trap", Input::unlock);
    }
    CHECK(times_of("trap", Output::on_out) == Times{1, 3});
    CHECK(times_of("wheel", Output::on_opened) == Times{0.05, 2.05});
}

TEST_CASE_FIXTURE(Stage, "two leaves of one name take one use, and a door may be its own activator") {
    start(
        R"({ classname prop_door_rotating targetname pair spawnflags 8192 returndelay -1 OnFullyOpen "!activator,Close,,1,-1" }
             { classname prop_door_rotating targetname pair spawnflags 8192 returndelay -1 })");
    use("pair");
    wait(5);
    CHECK(times_of("pair", Output::on_opened) == Times{0.9, 0.9});
    CHECK(times_of("pair", Output::on_close) == Times{1.9, 1.9});
}

}  // namespace
}  // namespace dh::play
