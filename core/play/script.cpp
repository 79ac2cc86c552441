#include "core/play/script.hpp"

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/logic/logic_json.hpp"

namespace dh::play {

namespace {

bool is_numbers(const Json& json, std::size_t count) {
    return json.is_array() && json.size() == count &&
           std::ranges::all_of(json, [](const Json& one) { return one.is_number(); });
}

Step read_step(const Json& json) {
    using enum Step::Kind;
    const auto expect = [](bool holds, std::string_view form) {
        if (!holds) throw Error{Code::invalid_params, "it should be {}.", form};
    };
    expect(json.is_object() && json.size() == 1, "an object with one key");
    const auto& [key, given] = std::tie(json.begin().key(), json.front());
    if (key == "use") {
        expect(given.is_string(), R"({"use": name})");
        return {use, given.get<std::string>()};
    }
    if (key == "moveTo" || key == "face") {
        expect(is_numbers(given, key == "face" ? 2 : 3),
               key == "face" ? R"({"face": [yaw, pitch]})" : R"({"moveTo": [x, y, z]})");
        return {.kind = key == "face" ? face : move_to, .value = logic::read_value(given)};
    }
    if (key == "wait") {
        expect(given.is_number() && given >= 0, R"({"wait": seconds})");
        return {.kind = wait, .value = logic::read_value(given)};
    }
    expect(key == "send", "one of use, send, moveTo, face and wait");
    expect(given.is_array() && given.size() >= 2 && given.size() <= 3 && given[0].is_string() && given[1].is_string(),
           R"({"send": [name, input]}, where a value may follow)");
    const auto input = logic::input_named(given[1].get<std::string>());
    if (!input) throw Error{Code::invalid_params, "there is no input {}.", given[1].get<std::string>()};
    return {send, given[0].get<std::string>(), *input, logic::read_value(given.size() == 3 ? given[2] : Json{})};
}

/// Both leaves of a double door may have one name, and each passes a use to their leader.
void drop_followers(std::vector<Object*>& targets) {
    std::erase_if(targets, [all = targets](const Object* target) {
        const auto* door = target->behaviour<Playing<logic::Mover>>();
        return door != nullptr && std::ranges::any_of(all, [&](const Object* other) {
                   return other != target && other->plan.id == door->state.leader;
               });
    });
}

void send_by_name(World& world, const Step& step) {
    const auto is_meant = [&](const auto& one) {
        return one.id == step.object || logic::name_matches(step.object, one.name);
    };
    std::vector<Object*> targets;
    for (auto& object : world.objects()) {
        if (object.look.is_alive && is_meant(object)) targets.push_back(&object);
    }
    if (targets.empty() && std::ranges::none_of(world.level().objects, is_meant) &&
        std::ranges::none_of(world.objects(), is_meant))
        throw Error{Code::invalid_params, "The map has no object named {}.", step.object};
    if (targets.empty())
        world.warnings.add("objectAbsent", step.object, "At {} s {} was gone, or not yet spawned.",
                           seconds_at(world.now()), step.object);
    if (step.input == logic::Input::use) drop_followers(targets);
    auto* player = &world.player.object;
    bool is_taken = targets.empty();
    for (auto* target : targets) is_taken = world.send(*target, {step.input, step.value, player, player}) || is_taken;
    if (is_taken) return;
    if (step.kind == Step::Kind::use)
        return world.warnings.add("notUsable", step.object, "Using {} does nothing.", step.object);
    throw Error{Code::invalid_params, "{} does not take the input {}.", step.object, name_of(step.input)};
}

}  // namespace

std::vector<Step> read_script(const Json& json, double max_seconds) {
    if (!json.is_array()) throw Error{Code::invalid_params, "A script is an array of steps."};
    std::vector<Step> steps;
    double seconds = 0;
    for (const auto& entry : json) {
        try {
            steps.push_back(read_step(entry));
        } catch (const Error& error) {
            throw Error{Code::invalid_params, "Step {} of the script, {:.80}: {}", steps.size() + 1,
                        compact_json(entry), error.what()};
        }
        if (steps.back().kind == Step::Kind::wait) seconds += logic::number_of(steps.back().value);
    }
    if (seconds > max_seconds)
        throw Error{Code::invalid_params, "The script waits for {} s; the limit is {}.", seconds, max_seconds};
    return steps;
}

void run_step(World& world, const Step& step, const std::stop_token& stop) {
    switch (step.kind) {
        case Step::Kind::wait: return world.advance(ticks_in(logic::number_of(step.value)), stop);
        case Step::Kind::move_to: world.player.put_at(vector_of(step.value)); break;
        case Step::Kind::face: world.player.facing = {vector_of(step.value).x, vector_of(step.value).y}; break;
        case Step::Kind::use:
        case Step::Kind::send: send_by_name(world, step); break;
    }
    world.settle();
}

}  // namespace dh::play
