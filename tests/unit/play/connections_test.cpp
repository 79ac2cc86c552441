#include "core/base/json.hpp"
#include "core/play/script.hpp"
#include "platforms/source/import/logic/class_rules.hpp"
#include "tests/support/stage.hpp"

namespace dh::play {
namespace {

using namespace test;
using logic::Input;
using logic::Output;

TEST_CASE_FIXTURE(Stage, "delays are independent, counts run out, and a target is a name, a wildcard or a class") {
    start(
        "{ classname logic_relay targetname go spawnflags 2 OnTrigger \"late,FireUser1,,2,-1\" OnTrigger "
        "\"LAT*,FireUser2,,0.5,1\" "
        "OnTrigger \"info_null,FireUser3,,0,0\" OnTrigger \"words\x1b"
        "AddOutput\x1bmessage one, two\x1b"
        "0\x1b-1\" "
        "OnTrigger \"nobody,Kill,,0,-1\" OnTrigger \"late,Explode,,0,-1\" }"
        R"({ classname logic_branch targetname late } { classname info_null targetname later }
             { classname game_text targetname words message "a, b, c, d, e" })");
    send("go", Input::trigger);
    wait(1);
    send("go", Input::trigger);
    send("words", Input::display);
    wait(5);
    CHECK(times_of("late", Output::on_user1) == Times{2, 3});
    CHECK(times_of("later", Output::on_user2) == Times{0.5});
    CHECK(times_of("later", Output::on_user3) == Times{0, 1});
    CHECK(effects(Effect::Kind::message) == std::vector<logic::Value>{"one, two"});
    CHECK(imported.logic.connections == 6);
    REQUIRE(imported.logic.dropped.size() == 2);
    CHECK(imported.logic.dropped[0].why == "unknownInput");
    CHECK(imported.logic.dropped[1].why == "noTarget");
}

TEST_CASE_FIXTURE(Stage, "an output's connections fire from the last to the first, and pass its value on") {
    start(R"({ classname logic_auto OnMapSpawn "sum,Multiply,3,0,-1" OnMapSpawn "sum,Add,2,0,-1" }
             { classname math_counter targetname sum startvalue 1 OutValue "pick,InValue,,0,-1" OutValue "test,SetValueCompare,,0,-1" }
             { classname logic_case targetname pick Case01 5 Case02 9 }
             { classname logic_compare targetname test CompareValue 9 OnEqualTo "flag,SetValueTest,,0,-1" }
             { classname logic_branch targetname flag })");
    wait(1);
    for (const auto output : {Output::on_default, Output::on_case2}) CHECK(times_of("pick", output) == Times{0.2});
    for (const auto output : {Output::on_less, Output::on_equal}) CHECK(times_of("test", output) == Times{0.2});
    CHECK(times_of("flag", Output::on_true) == Times{0.2});
}

TEST_CASE_FIXTURE(Stage, "a long chain runs in no time, and an endless one is stopped and named") {
    start(
        R"({ classname math_counter targetname climb max 5000 OutValue "step,Trigger,,0,-1" OnHitMax "step,Disable,,0,-1" }
             { classname logic_relay targetname step spawnflags 2 OnTrigger "climb,Add,1,0,-1" }
             { classname logic_relay targetname ping spawnflags 2 OnTrigger "pong,FireUser1,,0,-1" OnTrigger "pong,FireUser1,,0,-1" }
             { classname info_target targetname pong OnUser1 "ping,Trigger,,0,-1" OnUser1 "aside,FireUser1,,0,-1" }
             { classname info_target targetname aside OnUser1 "climb,GetValue,,0,-1" }
             { classname logic_timer targetname clock RefireTime 1 OnTimer "ping,Trigger,,0,-1" })");
    send("step", Input::trigger);
    CHECK(times_of("climb", Output::on_hit_max) == Times{0});
    CHECK(world->warnings.all().empty());
    wait(1);
    CHECK(world->warnings.subjects_of("endlessLoop") == Strings{"ping, pong"});
    world->journal = {};
    wait(2);
    send("aside", Input::fire_user1);
    CHECK(times_of("ping", Output::on_trigger) == Times{2, 3});
    CHECK(times_of("climb", Output::on_get_value) == Times{3});
}

TEST_CASE_FIXTURE(Stage, "a relay waits for its longest delay, and what it has sent can be called back") {
    start(
        R"({ classname logic_relay targetname relay OnTrigger "!self,FireUser1,,2,-1" OnUser1 "!caller,AddOutput,OnTrigger relay:FireUser2::0:1,0,1" })");
    for (int second = 0; second < 4; ++second) {
        send("relay", Input::trigger);
        wait(1);
    }
    send("relay", Input::cancel_pending);
    send("relay", Input::trigger);
    wait(9);
    CHECK(times_of("relay", Output::on_trigger) == Times{0, 3, 4});
    CHECK(times_of("relay", Output::on_user1) == Times{2, 6});
    CHECK(times_of("relay", Output::on_user2) == Times{3});
}

TEST_CASE_FIXTURE(Stage, "timers repeat, alternate and keep within their bounds") {
    start(R"({ classname logic_timer targetname even RefireTime 1.5 StartDisabled 1 }
             { classname logic_timer targetname wave RefireTime 2 spawnflags 1 }
             { classname logic_timer targetname odd UseRandomTime 1 LowerRandomBound 1 UpperRandomBound 2 })");
    wait(1);
    send("even", Input::enable);
    wait(2);
    send("even", Input::add_time, 1.0F);
    wait(4);
    CHECK(times_of("even", Output::on_timer) == Times{2.5, 5, 6.5});
    CHECK(times_of("wave", Output::on_timer_low) == Times{2, 6});
    wait(293);
    CHECK(static_cast<double>(times_of("odd", Output::on_timer).size()) == doctest::Approx(200).epsilon(0.05));
}

TEST_CASE_FIXTURE(Stage, "a counter fires once at a limit, and a shuffle deals each case before any again") {
    start(R"({ classname math_counter targetname count max 2 }
             { classname logic_case targetname deck OnCase01 "count,GetValue,,0,-1" OnCase07 "count,GetValue,,0,-1" OnCase16 "count,GetValue,,0,-1" })");
    for (const float step : {1.0F, 1.0F, 1.0F, -1.0F, 5.0F, -9.0F}) {
        send("count", Input::add, step);
        send("deck", Input::shuffle);
        wait(1);
    }
    CHECK(times_of("count", Output::on_hit_max) == Times{1, 4});
    CHECK(times_of("count", Output::on_hit_min) == Times{5});
    for (const auto output : {Output::on_case1, Output::on_case7, Output::on_case16}) {
        const auto times = times_of("deck", output);
        CHECK((times.size() == 2 && times[0] < 3 && times[1] >= 3 && times[1] - times[0] > 1));
    }
}

TEST_CASE_FIXTURE(Stage, "a template's members are there only as copies, each wired to its own round") {
    start(R"({ classname point_template targetname mould Template01 bomb* origin "100 0 0" }
             { classname env_entity_maker targetname maker EntityTemplate mould origin "0 500 0" angles "0 90 0" }
             { classname func_brush targetname bomb lower "0 0 0" upper "8 8 8" origin "110 0 0" }
             { classname logic_timer targetname bomb_fuse parentname bomb RefireTime 2 OnTimer "bomb,Kill,,0,-1" })");
    CHECK_FALSE(node("bomb").is_shown());
    wait(5);
    send("mould", Input::spawn);
    auto& first = object("bomb");
    wait(1);
    send("maker", Input::spawn);
    CHECK(is_at("bomb", {0, 510, 0}));
    wait(1.5);
    CHECK_FALSE(first.look.is_alive);
    CHECK(object("bomb").look.is_alive);
    wait(9);
    CHECK(times_of("bomb_fuse", Output::on_timer) == Times{7, 8});
}

TEST_CASE("the runtime takes every input that the importer maps") {
    for (const auto& rule : source::all_class_rules()) {
        for (const auto name : rule.classes) {
            CAPTURE(name);
            Stage stage;
            stage.start(fmt::format(R"({{ classname {} targetname it style 32 lower "0 0 0" upper "8 8 8" }})",
                                    without_suffix(name, "*")));
            auto& it = stage.object("it");
            for (const auto& input : source::both(rule.inputs, source::rule_of_every_class().inputs)) {
                CAPTURE(input.name);
                CHECK(stage.world->send(it, {input.input, 1.0F}));
                stage.wait(0.1);
            }
        }
    }
}

TEST_CASE_FIXTURE(Stage, "a script's mistakes are named") {
    start("{ classname logic_relay targetname relay }");
    const auto run = [&](const char* text) {
        for (const auto& step : read_script(Json::parse(text), 10)) run_step(*world, step, {});
    };
    CHECK_ERROR(run(R"([{"wait": 1}, {"moveTo": [1, 2]}])"),
                R"(Step 2 of the script, {"moveTo":[1,2]}: it should be {"moveTo": [x, y, z]})");
    CHECK_ERROR(run(R"([{"send": ["relay", "explode"]}])"), "there is no input explode");
    CHECK_ERROR(run(R"([{"send": ["relay", "open"]}])"), "relay does not take the input open");
    CHECK_ERROR(run(R"([{"use": "door"}])"), "no object named door");
    CHECK_ERROR(run(R"([{"wait": 6}, {"wait": 6}])"), "the limit is 10");
    run(R"([{"send": ["RELAY", "Trigger"]}])");
    CHECK(times_of("relay", Output::on_trigger) == Times{0});
}

}  // namespace
}  // namespace dh::play
