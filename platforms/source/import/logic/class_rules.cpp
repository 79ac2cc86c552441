#include "platforms/source/import/logic/class_rules.hpp"

namespace dh::source {

namespace {

template <class Rule>
const Rule* rule_named(const std::vector<Rule>& rules, std::string_view name) {
    const auto found =
        std::ranges::find_if(rules, [&](const Rule& rule) { return equals_ignoring_case(rule.name, name); });
    return found == rules.end() ? nullptr : &*found;
}

}  // namespace

const ClassRules& all_class_rules() {
    static const auto rules = [] {
        ClassRules all;
        for (auto* group : {mover_classes, button_classes, path_classes, trigger_classes, decider_classes, look_classes,
                            sound_classes})
            all = both(std::move(all), group());
        return all;
    }();
    return rules;
}

const ClassRule* rule_for(std::string_view class_name) {
    const auto& rules = all_class_rules();
    const auto found = std::ranges::find_if(rules, [&](const ClassRule& rule) {
        return std::ranges::any_of(rule.classes,
                                   [&](std::string_view pattern) { return logic::name_matches(pattern, class_name); });
    });
    return found == rules.end() ? nullptr : &*found;
}

const ClassRule& rule_of_every_class() {
    using enum logic::Input;
    using enum logic::Output;
    static const ClassRule rule{.inputs = {{"Kill", kill},
                                           {"KillHierarchy", kill},
                                           {"FireUser1", fire_user1},
                                           {"FireUser2", fire_user2},
                                           {"FireUser3", fire_user3},
                                           {"FireUser4", fire_user4},
                                           {"SetParent", set_parent, Reading::object},
                                           {"ClearParent", clear_parent},
                                           {"Color", set_color, Reading::color},
                                           {"Alpha", set_alpha, Reading::number, 1.0F / 255},
                                           {"EnableDraw", show},
                                           {"DisableDraw", hide},
                                           {"AddOutput targetname", rename, Reading::text, 1, ""},
                                           {"AddOutput origin", move_to, Reading::vector},
                                           {"AddOutput rendercolor", set_color, Reading::color},
                                           {"AddOutput renderamt", set_alpha, Reading::number, 1.0F / 255}},
                                .outputs = {{"OnUser1", on_user1},
                                            {"OnUser2", on_user2},
                                            {"OnUser3", on_user3},
                                            {"OnUser4", on_user4},
                                            {"OnKilled", on_killed}}};
    return rule;
}

const ClassRule& rule_of_the_player() {
    using enum logic::Input;
    static const ClassRule rule{.inputs = {{"SetHealth", set_health, Reading::number},
                                           {"AddOutput health", set_health, Reading::number},
                                           {"AddOutput gravity", set_gravity, Reading::number},
                                           {"AddOutput velocity", set_velocity, Reading::vector},
                                           {"AddOutput basevelocity", add_velocity, Reading::vector}}};
    return rule;
}

const InputRule* find_input(const ClassRule* rule, std::string_view name) {
    const auto* own = rule == nullptr ? nullptr : rule_named(rule->inputs, name);
    return own == nullptr ? rule_named(rule_of_every_class().inputs, name) : own;
}

const OutputRule* find_output(const ClassRule* rule, std::string_view name) {
    const auto* own = rule == nullptr ? nullptr : rule_named(rule->outputs, name);
    return own == nullptr ? rule_named(rule_of_every_class().outputs, name) : own;
}

std::vector<InputRule> switched_and(const std::vector<InputRule>& more) {
    using enum logic::Input;
    return both({{"Enable", enable}, {"Disable", disable}, {"Toggle", toggle}}, more);
}

}  // namespace dh::source
