#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

namespace {

using namespace studio::motion;

void read_ik_rule(Script& script, const Description& model, AnimationRecipe& animation) {
    auto& rule =
        animation.ik_rules.emplace_back(studio::IkRuleRecord{.type = ik_release, .bone = -1, .rotation = {0, 0, 0, 1}});
    rule.slot = rule.chain = take_index(script, model.ik_chains, &IkChain::name, "IK chain");
    if (lower(script.word()) != "release") script.refuse("ikrule");
    while (script.has_more_on_line()) {
        const auto key = script.keyword();
        if (key == "range") {
            rule.range = {script.vector(), script.number()};
        } else if (key == "target") {
            rule.slot = script.whole();
        } else if (is_one_of(key, {"contact", "floor", "height", "radius", "fakeorigin", "fakerotate"})) {
            // Decompilers write them all, and a release has no use for any.
            std::ignore = key.starts_with("fake") ? script.vector().x : script.number();
        } else {
            script.refuse("ikrule");
        }
    }
}

/// Says whether it was one.
bool read_animation_option(const std::string& option, Script& script, const Recipe& recipe,
                           AnimationRecipe& animation) {
    if (option == "fps") {
        animation.frames_per_second = script.number();
    } else if (option == "loop") {
        animation.flags |= loops;
    } else if (option == "frames" || option == "frame") {
        animation.range = {script.whole(), script.whole()};
    } else if (option == "subtract" || option == "presubtract") {
        const auto name = script.word();
        const auto sequence = index_named(recipe.model.sequences, name, &Sequence::name);
        const auto other = index_named(recipe.animations, name, &AnimationRecipe::name);
        if (!sequence && !other) script.place().fail("there is no animation {} before it.", name);
        animation.subtracted = {other ? *other : recipe.model.sequences[sequence.value_or(0)].animation,
                                script.whole()};
        animation.subtracts_within = option == "subtract";
        animation.flags |= delta;
    } else if (option == "cmdlist") {
        script.refuse("an animation");
    } else if (option == "ikrule") {
        read_ik_rule(script, recipe.model, animation);
    } else {
        return false;
    }
    return true;
}

bool read_sequence_option(const std::string& option, Script& script, Sequence& sequence) {
    if (const auto* flag = std::ranges::find(sequence_words, option, &FlagWord::first); flag != sequence_words.end()) {
        sequence.flags |= flag->second;
    } else if (option == "activity" || option.starts_with("act_")) {
        sequence.activity = option == "activity" ? script.word() : script.last();
        sequence.activity_weight = script.whole();
    } else if (option == "fadein" || option == "fadeout") {
        (option == "fadein" ? sequence.fades.x : sequence.fades.y) = script.number();
    } else if (option == "event") {
        auto name = script.word();
        const float frame = script.number();
        sequence.events.push_back({frame, std::move(name), script.has_more_on_line() ? script.word() : ""});
    } else {
        return false;
    }
    return true;
}

void read_sequence(Script& script, Recipe& recipe) {
    Sequence sequence{script.word()};
    AnimationRecipe own{.name = '@' + sequence.name, .place = script.place()};
    std::optional<std::size_t> shared;
    script.for_each_option([&](const std::string& option) {
        if (read_sequence_option(option, script, sequence) ||
            read_animation_option(option, script, recipe, shared ? recipe.animations[*shared] : own))
            return;
        if (shared || own.source != nullptr) script.refuse("$sequence");
        shared = index_named(recipe.animations, option, &AnimationRecipe::name);
        if (!shared) own.source = recipe.source(script);
    });
    if (!shared && own.source == nullptr) script.place().fail("the sequence {} has no animation.", sequence.name);
    sequence.animation = shared.value_or(recipe.animations.size());
    if (!shared) recipe.animations.push_back(std::move(own));
    sequence.flags |= recipe.animations[sequence.animation].flags & loops;
    recipe.model.sequences.push_back(std::move(sequence));
}

/// A bone that the source lacks stays at rest under its parent.
std::vector<std::vector<Transform>> frames_from(const AnimationRecipe& recipe, std::span<const Bone> bones) {
    const auto& source = *recipe.source;
    const auto [first, last] = recipe.range.value_or(std::pair{0, INT32_MAX});
    if (first < 0 || first > last || first >= std::ssize(source.frames))
        recipe.place.fail("{} has no frame {}.", source.name, first);
    std::vector<std::optional<std::int32_t>> in_source;
    in_source.reserve(bones.size());
    for (const auto& bone : bones) in_source.push_back(index_named(source.bones, bone.name, &Bone::name));
    std::vector<std::vector<Transform>> frames;
    for (std::int64_t frame = first; frame <= last && frame < std::ssize(source.frames); ++frame) {
        const auto theirs = frames_of(source.bones, source.frames[frame]);
        std::vector<Transform> ours;
        auto& pose = frames.emplace_back();
        for (const auto& bone : bones) {
            const auto above = bone.parent < 0 ? Transform{} : ours[bone.parent];
            const auto own = in_source[ours.size()];
            ours.push_back(own ? theirs[*own] : above * bone.rest());
            pose.push_back(bone.parent < 0 ? quarter_turn * ours.back() : above.inverse() * ours.back());
        }
    }
    return frames;
}

void subtract(Animation& animation, const std::vector<Transform>& base, bool is_within) {
    for (auto& frame : animation.frames) {
        for (std::size_t bone = 0; bone < base.size(); ++bone) {
            const auto back = glm::conjugate(base[bone].rotation);
            frame[bone] = {frame[bone].position - base[bone].position,
                           is_within ? back * frame[bone].rotation : frame[bone].rotation * back};
        }
    }
}

void add_ik_rules(Animation& animation, const AnimationRecipe& recipe, std::size_t chains) {
    auto& rules = animation.ik_rules = recipe.ik_rules;
    for (auto& rule : rules)
        rule.range = rule.range == Vec4{0}
                         ? Vec4{0, 0, 1, 1}
                         : rule.range / std::max(static_cast<float>(animation.frames.size()) - 1, 1.0F);
    complete_ik_rules(animation, chains);
}

}  // namespace

bool read_sequence_command(const std::string& command, Script& script, Recipe& recipe) {
    if (command == "$sequence") read_sequence(script, recipe);
    if (command == "$cmdlist") {
        // A list does nothing until it is used, and that is refused.
        script.word();
        script.for_each_option([](const std::string&) {});
    }
    if (command != "$animation") return is_one_of(command, {"$sequence", "$cmdlist"});
    AnimationRecipe animation{.name = script.word(), .place = script.place()};
    script.word();
    animation.source = recipe.source(script);
    script.for_each_option([&](const std::string& option) {
        if (!read_animation_option(option, script, recipe, animation)) script.refuse("$animation");
    });
    recipe.animations.push_back(std::move(animation));
    return true;
}

void build_animations(Recipe& recipe) {
    auto& model = recipe.model;
    for (const auto& wanted : recipe.animations) {
        Animation animation{
            wanted.name, wanted.frames_per_second, wanted.flags,
            recipe.is_static() ? std::vector(1, std::vector<Transform>(1)) : frames_from(wanted, model.bones)};
        if (wanted.subtracted) {
            const auto [other, frame] = *wanted.subtracted;
            const auto& base = other < model.animations.size() ? model.animations[other] : animation;
            if (other > model.animations.size() || frame < 0 || frame >= std::ssize(base.frames))
                wanted.place.fail("the frame {} to subtract is not there.", frame);
            subtract(animation, std::vector{base.frames[frame]}, wanted.subtracts_within);
        }
        add_ik_rules(animation, wanted, model.ik_chains.size());
        model.animations.push_back(std::move(animation));
    }
    for (auto& sequence : model.sequences) {
        const auto last_frame =
            std::max(static_cast<float>(model.animations[sequence.animation].frames.size()) - 1, 1.0F);
        for (auto& event : sequence.events) event.cycle = std::clamp(event.cycle / last_frame, 0.0F, 1.0F);
    }
}

}  // namespace dh::source::compile
