#include <array>

#include "platforms/source/import/logic/class_rules.hpp"

namespace dh::source {

namespace {

void build_auto(Subject& subject) {
    // It waits for a state that another map sets.
    if (!subject.entity.get("globalstate").empty()) {
        subject.silence = "globalState";
        return;
    }
    subject.add(logic::MapStart{0.2F, subject.has(1)});
}

void build_relay(Subject& subject) {
    subject.add(logic::Relay{subject.starts_enabled(), subject.has(1), subject.has(2)});
    if (!subject.entity.get("onspawn").empty()) subject.add(logic::MapStart{0.01F, subject.has(1)});
}

void build_timer(Subject& subject) {
    subject.add(logic::Timer{subject.starts_enabled(), std::max(subject.number("refiretime"), 0.01F),
                             subject.is_set("userandomtime"), subject.number("lowerrandombound"),
                             subject.number("upperrandombound"), subject.has(1)});
}

void build_counter(Subject& subject) {
    const float one = subject.number("min");
    const float other = subject.number("max");
    subject.add(logic::Counter{subject.starts_enabled(), std::trunc(subject.number("startvalue")), std::min(one, other),
                               std::max(one, other)});
}

void build_compare(Subject& subject) {
    subject.add(logic::Counter{.value = subject.number("initialvalue"), .compare_to = subject.number("comparevalue")});
}

void build_branch(Subject& subject) {
    subject.add(logic::Branch{subject.is_set("initialvalue")});
}

void build_case(Subject& subject) {
    logic::Random random;
    for (std::size_t number = 1; number <= logic::case_count; ++number)
        random.cases.push_back(valid_utf8(subject.entity.get(fmt::format("case{:02}", number))));
    while (!random.cases.empty() && random.cases.back().empty()) random.cases.pop_back();
    subject.add(std::move(random));
}

constexpr int template_keeps_originals = 1;
constexpr int template_keeps_names = 2;

std::vector<std::size_t> members_of(const Entity& point_template, const EntityIndex& index) {
    std::vector<std::size_t> members;
    for (int number = 1; number <= 16; ++number)
        members = both(std::move(members), index.named(point_template.get(fmt::format("template{:02}", number))));
    return members;
}

void build_template(Subject& subject) {
    const auto members = members_of(subject.entity, subject.context.index);
    for (const auto member : members) {
        if (!subject.has(template_keeps_originals)) subject.context.map.scene.nodes[member].is_template = true;
    }
    subject.add(logic::Spawner{.objects = subject.ids_of(members), .shares_names = subject.has(template_keeps_names)});
}

void build_maker(Subject& subject) {
    const auto& context = subject.context;
    const auto named = context.index.named(subject.entity.get("entitytemplate"));
    const auto& source = named.empty() ? subject.entity : *context.map.nodes[named.front()].entity;
    subject.add(logic::Spawner{subject.ids_of(members_of(source, context.index)), subject.ref("entitytemplate"),
                               has_flag(source, template_keeps_names)});
}

std::vector<OutputRule> case_outputs() {
    static const auto names = [] {
        std::array<std::string, logic::case_count> all;
        for (std::size_t index = 0; index < all.size(); ++index) all[index] = fmt::format("OnCase{:02}", index + 1);
        return all;
    }();
    std::vector<OutputRule> outputs{{"OnDefault", logic::Output::on_default}};
    for (std::size_t index = 0; index < names.size(); ++index)
        outputs.push_back({names[index], logic::nth(logic::Output::on_case1, index)});
    return outputs;
}

}  // namespace

ClassRules decider_classes() {
    using enum logic::Input;
    using enum logic::Output;
    using enum Reading;
    const InputRule spawn_here{.name = "ForceSpawn", .input = spawn, .constant = ""};
    return {
        {{"logic_auto"},
         build_auto,
         {},
         {{"OnMapSpawn", on_map_start},
          {"OnNewGame", on_map_start},
          {"OnMultiNewMap", on_map_start},
          {"OnMultiNewRound", on_map_start}}},
        {{"logic_relay"},
         build_relay,
         switched_and({{"Trigger", trigger}, {"CancelPending", cancel_pending}}),
         {{"OnTrigger", on_trigger}, {"OnSpawn", on_map_start}}},
        {{"logic_timer"},
         build_timer,
         switched_and({{"FireTimer", fire},
                       {"ResetTimer", reset},
                       {"RefireTime", set_interval, number},
                       {"AddToTimer", add_time, number},
                       {"SubtractFromTimer", subtract_time, number},
                       {"LowerRandomBound", set_shortest, number},
                       {"UpperRandomBound", set_longest, number},
                       {"UseRandomTime", set_random, number}}),
         {{"OnTimer", on_timer}, {"OnTimerHigh", on_timer_high}, {"OnTimerLow", on_timer_low}}},
        {{"math_counter"},
         build_counter,
         {{"Enable", enable},
          {"Disable", disable},
          {"Add", add, number},
          {"Subtract", subtract, number},
          {"Multiply", multiply, number},
          {"Divide", divide, number},
          {"SetValue", set_value, number},
          {"SetValueNoFire", set_value_quietly, number},
          {"SetHitMax", set_max, number},
          {"SetHitMin", set_min, number},
          {"GetValue", get_value}},
         {{"OutValue", on_changed}, {"OnHitMax", on_hit_max}, {"OnHitMin", on_hit_min}, {"OnGetValue", on_get_value}}},
        {{"logic_compare"},
         build_compare,
         {{"SetValue", set_value_quietly, number},
          {"SetValueCompare", set_and_compare, number},
          {"SetCompareValue", set_compare_to, number},
          {"Compare", compare}},
         {{"OnEqualTo", on_equal},
          {"OnNotEqualTo", on_not_equal},
          {"OnLessThan", on_less},
          {"OnGreaterThan", on_greater}}},
        {{"logic_branch"},
         build_branch,
         {{"SetValue", set_value, number},
          {"SetValueTest", set_and_test, number},
          {"Toggle", toggle},
          {"ToggleTest", toggle_and_test},
          {"Test", test}},
         {{"OnTrue", on_true}, {"OnFalse", on_false}}},
        {{"logic_case"},
         build_case,
         {{"InValue", route, text}, {"PickRandom", pick}, {"PickRandomShuffle", shuffle}},
         case_outputs()},
        {{"point_template"}, build_template, {spawn_here}, {{"OnEntitySpawned", on_spawned}}},
        {{"env_entity_maker"},
         build_maker,
         {spawn_here, {"ForceSpawnAtEntityOrigin", spawn, object}},
         {{"OnEntitySpawned", on_spawned}}},
    };
}

}  // namespace dh::source
