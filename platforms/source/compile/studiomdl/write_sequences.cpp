#include "core/base/text.hpp"
#include "platforms/source/compile/studiomdl/qc_writer.hpp"

namespace dh::source::compile {

namespace {

float last_frame_of(const Animation& animation) {
    return std::max(static_cast<float>(animation.frames.size()) - 1, 1.0F);
}

bool has_flag(const Animation& animation, std::uint32_t flag) {
    return (animation.flags & flag) != 0;
}

/// A delta is written over the model's first pose, which the QC then subtracts.
std::string add_animation_file(QcWriter& qc, const Animation& animation) {
    const auto& model = qc.model;
    auto frames = animation.frames;
    for (auto& frame : frames) {
        for (std::size_t bone = 0; bone < frame.size(); ++bone) {
            const auto& under = model.animations.front().frames.front()[bone];
            if (has_flag(animation, studio::motion::delta))
                frame[bone] = {under.position + frame[bone].position, under.rotation * frame[bone].rotation};
            if (model.bones[bone].parent < 0 && !qc.is_static()) frame[bone] = quarter_turn.inverse() * frame[bone];
        }
    }
    return qc.add_file("anims/", without_prefix(animation.name, "@"), ".smd", smd_of_poses(model.bones, frames));
}

void write_animation_options(QcWriter& qc, const Animation& animation) {
    qc.line("\tfps {:f}", animation.frames_per_second);
    if (has_flag(animation, studio::motion::loops)) qc.line("\tloop");
    if (has_flag(animation, studio::motion::delta))
        qc.line("\tsubtract {} 0", in_quotes(without_prefix(qc.model.animations.front().name, "@")));
    for (const auto& rule : animation.ik_rules) {
        // The others are those that a compiler adds.
        if (rule.bone >= 0) continue;
        const glm::ivec4 range{glm::round(rule.range * last_frame_of(animation))};
        qc.line("\tikrule {} release range {} {} {} {} target {}", in_quotes(qc.model.ik_chains[rule.chain].name),
                range.x, range.y, range.z, range.w, rule.slot);
    }
}

void write_sequence_options(QcWriter& qc, const Sequence& sequence) {
    for (auto flags = sequence.flags; const auto& [word, flag] : sequence_words) {
        if ((flags & flag) != flag) continue;
        qc.line("\t{}", word);
        flags &= ~flag;
    }
    if (!sequence.activity.empty()) qc.line("\tactivity {} {}", in_quotes(sequence.activity), sequence.activity_weight);
    qc.line("\tfadein {:f}\n\tfadeout {:f}", sequence.fades.x, sequence.fades.y);
    for (const auto& event : sequence.events)
        qc.line("\t{{ event {} {} {} }}", in_quotes(event.name),
                std::lround(event.cycle * last_frame_of(qc.model.animations[sequence.animation])),
                in_quotes(event.options));
}

}  // namespace

void write_sequence_commands(QcWriter& qc) {
    const auto& animations = qc.model.animations;
    std::size_t next = 0;
    const auto write_animations_before = [&](std::size_t end) {
        for (; next < end; ++next) {
            qc.line("$animation {} {} {{", in_quotes(animations[next].name), add_animation_file(qc, animations[next]));
            write_animation_options(qc, animations[next]);
            qc.line("}}");
        }
    };
    for (const auto& sequence : qc.model.sequences) {
        const auto& animation = animations[sequence.animation];
        const bool is_own = sequence.animation >= next && animation.name == '@' + sequence.name;
        write_animations_before(sequence.animation + (is_own ? 0 : 1));
        qc.line("$sequence {} {{\n\t{}", in_quotes(sequence.name),
                is_own ? add_animation_file(qc, animation) : in_quotes(animation.name));
        if (is_own) write_animation_options(qc, animations[next++]);
        write_sequence_options(qc, sequence);
        qc.line("}}");
    }
    write_animations_before(animations.size());
}

}  // namespace dh::source::compile
