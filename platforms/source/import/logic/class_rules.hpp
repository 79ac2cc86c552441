#pragma once

#include "platforms/source/import/logic/subject.hpp"

namespace dh::source {

/// How an input's parameter is read.
enum class Reading : std::uint8_t { nothing, number, text, color, vector, object, pattern };

struct InputRule {
    std::string_view name;
    logic::Input input;
    Reading reading = Reading::nothing;
    /// For a number.
    float scale = 1;
    /// In place of a parameter that is empty or not read.
    logic::Value constant;
};

struct OutputRule {
    std::string_view name;
    logic::Output output;
};

/// What some of Source's classes become. Each class's behaviour is that of the Source SDK 2013.
struct ClassRule {
    /// Each may end in a star.
    std::vector<std::string_view> classes;
    /// Null for a class that needs no component.
    void (*build)(Subject&) = nullptr;
    std::vector<InputRule> inputs;
    std::vector<OutputRule> outputs;
    /// What the class is chiefly for is not imported.
    bool is_partial = false;
};

using ClassRules = std::vector<ClassRule>;

/// Each is in the file of its name.
[[nodiscard]] ClassRules mover_classes();
[[nodiscard]] ClassRules button_classes();
[[nodiscard]] ClassRules path_classes();
[[nodiscard]] ClassRules trigger_classes();
[[nodiscard]] ClassRules decider_classes();
[[nodiscard]] ClassRules look_classes();
[[nodiscard]] ClassRules sound_classes();

[[nodiscard]] const ClassRules& all_class_rules();
/// Null for a class that has none.
[[nodiscard]] const ClassRule* rule_for(std::string_view class_name);
[[nodiscard]] const ClassRule& rule_of_every_class();
[[nodiscard]] const ClassRule& rule_of_the_player();

/// Of the class, or else of every class. Null for none.
[[nodiscard]] const InputRule* find_input(const ClassRule* rule, std::string_view name);
[[nodiscard]] const OutputRule* find_output(const ClassRule* rule, std::string_view name);

template <class Rule>
[[nodiscard]] std::vector<Rule> both(std::vector<Rule> first, const std::vector<Rule>& second) {
    first.append_range(second);
    return first;
}

/// `Enable`, `Disable` and `Toggle`, and `more`.
[[nodiscard]] std::vector<InputRule> switched_and(const std::vector<InputRule>& more = {});

/// Each waypoint learns which comes before it: the last that leads to it.
void link_waypoints_backwards(std::span<scene::Node> nodes);

/// What a rotating brush turns about, in its own frame, by the flags for its X and its Y.
[[nodiscard]] Vec3 turning_axis(const Subject& subject, int roll_flag = 64, int pitch_flag = 128);
/// Its brushes' size along `movedir`, less `lip` units.
[[nodiscard]] logic::Travel sliding_travel(const Subject& subject, float lip, float usual_speed);
[[nodiscard]] logic::Travel turning_travel(const Subject& subject, float usual_speed);

}  // namespace dh::source
