#include "platforms/source/import/logic/connections.hpp"

#include <ranges>
#include <set>

#include "platforms/source/formats/entity_outputs.hpp"

namespace dh::source {

namespace {

/// A wildcard in every entity would otherwise cost the square of their number.
constexpr std::size_t max_targets = 4 << 20;
/// `AddOutput` may add an output that adds an output.
constexpr int max_added_depth = 4;

/// An input as the rules name it. `AddOutput` has its key in the name, and the rest as its parameter.
struct Call {
    std::string input;
    std::string_view parameter;
};

Call call_of(const EntityOutput& output) {
    const auto parameter = trim(output.parameter);
    if (equals_ignoring_case(output.input, "SetToggleState") && to_int(parameter) == 0) return {"SetToggleState 0"};
    if (!equals_ignoring_case(output.input, "AddOutput")) return {std::string{output.input}, output.parameter};
    const auto key = parameter.substr(0, parameter.find(' '));
    return {fmt::format("AddOutput {}", key), trim(parameter.substr(key.size()))};
}

class Connector {
public:
    Connector(std::map<std::size_t, Subject>& subjects, const LogicContext& context)
        : subjects_(subjects), context_(context) {
        for (const auto& [index, subject] : subjects) {
            const auto* rule = rule_for(subject.entity.class_name());
            rules_[index] =
                rule != nullptr && rule->build != nullptr && subject.node.wiring.components.empty() ? nullptr : rule;
            for (const auto& output : outputs_of(subject.entity)) {
                if (const auto call = call_of(output); equals_ignoring_case(call.input, "AddOutput targetname"))
                    later_names_.insert(lower(call.parameter));
            }
        }
    }

    /// Why it was dropped, or empty. With a `label` it waits to be connected.
    std::string_view connect(std::size_t owner, const EntityOutput& output, const std::string& label = {},
                             int depth = 0) {
        const auto& subject = subjects_.at(owner);
        const auto* given = find_output(rules_.at(owner), output.name);
        if (!subject.silence.empty() && find_output(nullptr, output.name) == nullptr) return subject.silence;
        if (given == nullptr) return is_whole(owner) ? "unknownOutput" : why_left_out(subject.entity.class_name());

        const auto call = call_of(output);
        const auto nodes = nodes_reached(owner, output.target);
        const auto specials = specials_reached(output.target, nodes.empty());
        if (nodes.empty() && specials.empty()) return "noTarget";
        targets_ += nodes.size();
        if (targets_ > max_targets) return "tooManyTargets";

        std::vector<logic::Connection> made;
        const auto reach = [&](const InputRule& rule, const logic::Ref& target, std::string_view parameter) {
            logic::Connection connection{.output = output_of(subject, given->output),
                                         .input = rule.input,
                                         .value = value_of(rule, parameter),
                                         .delay = output.delay,
                                         .times = output.times,
                                         .label = label};
            if (rule.scale != 1 && parameter.empty()) connection.scale = rule.scale;
            if (made.empty() || std::tie(made.back().input, made.back().value, made.back().scale) !=
                                    std::tie(connection.input, connection.value, connection.scale))
                made.push_back(std::move(connection));
            made.back().targets.push_back(target);
        };
        const auto added_label = fmt::format("added{}", labels_ + 1);
        for (const auto node : nodes) {
            // A copy that speaks of itself means itself, and not its original's other copies.
            const auto& id =
                output.target.starts_with('!') ? logic::Ref{logic::caller_target} : subjects_.at(node).node.id;
            if (const auto* rule = find_input(rules_.at(node), call.input)) {
                reach(*rule, id, call.parameter);
            } else if (depth < max_added_depth && add_output(node, call, added_label, depth)) {
                reach({.input = logic::Input::connect, .reading = Reading::text}, id, added_label);
            }
        }
        for (const auto& target : specials) {
            if (const auto* rule = input_of_unknown(call.input, target, owner)) reach(*rule, target, call.parameter);
        }
        if (made.empty())
            return nodes.empty() || is_whole(nodes.front())
                       ? "unknownInput"
                       : why_left_out(subjects_.at(nodes.front()).entity.class_name());
        subject.node.wiring.connections.append_range(std::views::as_rvalue(made));
        return {};
    }

private:
    [[nodiscard]] bool is_whole(std::size_t node) const {
        return rules_.at(node) != nullptr && !rules_.at(node)->is_partial;
    }

    static logic::Output output_of(const Subject& subject, logic::Output output) {
        using enum logic::Output;
        if (!subject.swaps_ends) return output;
        return output == on_opened ? on_closed : output == on_closed ? on_opened : output;
    }

    /// By name, and failing that by class.
    [[nodiscard]] std::vector<std::size_t> nodes_reached(std::size_t owner, std::string_view target) const {
        if (special_target(target) == logic::caller_target) return {owner};
        auto nodes = context_.index.named(target);
        return nodes.empty() ? context_.index.of_class(target) : nodes;
    }

    [[nodiscard]] std::vector<logic::Ref> specials_reached(std::string_view target, bool is_unmatched) const {
        if (auto special = special_target(target); !special.empty())
            return is_unmatched ? std::vector{special} : std::vector<logic::Ref>{};
        if (is_unmatched && equals_ignoring_case(target, "player")) return {logic::Ref{logic::player_target}};
        const auto nearest = later_names_.lower_bound(lower(target.substr(0, target.find('*'))));
        if (nearest == later_names_.end() || !logic::name_matches(target, *nearest)) return {};
        return {fmt::format("{}{}", logic::renamed_target, valid_utf8(target))};
    }

    /// Whoever is only known in play is most likely the player, then the sender itself, and then a train.
    [[nodiscard]] const InputRule* input_of_unknown(std::string_view input, const logic::Ref& target,
                                                    std::size_t owner) const {
        if (target == logic::player_target) return find_input(&rule_of_the_player(), input);

        for (const auto* likely : {&rule_of_the_player(), rules_.at(owner), rule_for("func_tracktrain")}) {
            if (const auto* rule = find_input(likely, input)) return rule;
        }
        for (const auto& any : all_class_rules()) {
            if (const auto* rule = find_input(&any, input)) return rule;
        }
        return nullptr;
    }

    bool add_output(std::size_t node, const Call& call, const std::string& label, int depth) {
        const auto name = without_prefix(call.input, "AddOutput ");
        if (name.size() == call.input.size() || find_output(rules_.at(node), name) == nullptr) return false;
        ++labels_;
        return connect(node, parse_output(name, call.parameter, ':'), label, depth + 1).empty();
    }

    [[nodiscard]] logic::Value value_of(const InputRule& rule, std::string_view parameter) const {
        const auto list_of = [](Vec3 vector) { return std::vector{vector.x, vector.y, vector.z}; };
        if (parameter.empty()) return rule.constant;
        switch (rule.reading) {
            case Reading::nothing: return rule.constant;
            case Reading::number: return to_float(parameter) * rule.scale;
            case Reading::text: return valid_utf8(parameter);
            case Reading::color: return list_of(to_vector(parameter) / 255.0F);
            case Reading::vector: return list_of(scene_position(to_vector(parameter)));
            case Reading::pattern: return brightness_steps(parameter);
            case Reading::object: break;
        }
        if (auto special = special_target(parameter); !special.empty()) return special;
        const auto named = context_.index.named(parameter);
        return named.empty() ? valid_utf8(parameter) : subjects_.at(named.front()).node.id;
    }

    std::map<std::size_t, Subject>& subjects_;
    const LogicContext& context_;
    std::map<std::size_t, const ClassRule*> rules_;
    /// Those that something may be given in play.
    std::set<std::string> later_names_;
    std::size_t targets_ = 0;
    std::size_t labels_ = 0;
};

}  // namespace

std::string_view why_left_out(std::string_view class_name) {
    const auto is_any_of = [&](std::string_view patterns) {
        return std::ranges::any_of(split(patterns, " "),
                                   [&](std::string_view pattern) { return logic::name_matches(pattern, class_name); });
    };
    if (is_any_of("npc_* monster_* ai_* bot_* info_npc_* hostage_* neo_npc_* aiscripted_* assault_*")) return "npc";
    if (is_any_of("scripted_* logic_script logic_choreographed_scene lua_run point_clientcommand point_servercommand"))
        return "script";
    if (is_any_of(
            "team_* tf_* game_* item_* weapon_* obj_* info_director info_gamemode trigger_capture_area func_buyzone "
            "func_bomb_target func_hostage_rescue func_capturezone func_respawnroom* func_regenerate"))
        return "gameMode";
    if (is_any_of("phys_* func_physbox* prop_physics* prop_ragdoll prop_vehicle* env_phys* logic_collision_pair"))
        return "physics";
    return is_any_of("func_areaportal* func_occluder") ? "culling" : "unsupportedClass";
}

void connect_subjects(std::map<std::size_t, Subject>& subjects, const LogicContext& context, LogicReport& report) {
    Connector connector{subjects, context};
    context.map.progress.expect_items(subjects.size());
    for (auto& [index, subject] : subjects) {
        context.map.progress.item_done(subject.node.name);
        auto outputs = outputs_of(subject.entity);
        report.connections += outputs.size();
        // The game fires an output's connections from the last to the first.
        std::ranges::reverse(outputs);
        for (const auto& output : outputs) {
            if (const auto why = connector.connect(index, output); !why.empty())
                report.dropped.push_back({subject.node.id, subject.node.name, valid_utf8(output.name),
                                          valid_utf8(output.target), valid_utf8(output.input), why});
        }
    }
}

}  // namespace dh::source
