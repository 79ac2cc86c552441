#include <algorithm>

#include "platforms/source/compile/studiomdl/qc_writer.hpp"

namespace dh::source::compile {

namespace {

/// Pitch, yaw and roll in degrees.
std::string qc_angles(Vec3 radians) {
    return numbers(glm::degrees(Vec3{radians.y, radians.z, radians.x}));
}

void write_jiggle(QcWriter& qc, std::int32_t bone, const studio::JiggleRecord& jiggle) {
    using namespace studio::jiggle_flag;
    constexpr std::size_t first_of_the_base = 17;
    const bool has_tip = (jiggle.flags & (flexible | rigid)) != 0;
    const studio::JiggleRecord usual;
    std::string tip = has_tip && (jiggle.flags & keeps_length) == 0 ? "\t\tallow_length_flex\n" : "";
    std::string base;
    for (const auto& key : jiggle_keys) {
        const auto own = std::span{jiggle.values}.subspan(key.first, key.count);
        if ((jiggle.flags & key.limit_flag) == 0 &&
            std::ranges::equal(own, std::span{usual.values}.subspan(key.first, key.count)))
            continue;
        std::vector values(own.begin(), own.end());
        for (auto& value : values) value = key.limit_flag == 0 ? value : glm::degrees(value);
        (has_tip && key.first < first_of_the_base ? tip : base) +=
            fmt::format("\t\t{} {}\n", key.name, numbers(values));
    }
    qc.line("$jigglebone {}\n{{", qc.bone(bone));
    if (has_tip) qc.line("\t{}\n\t{{\n{}\t}}", (jiggle.flags & flexible) != 0 ? "is_flexible" : "is_rigid", tip);
    if ((jiggle.flags & base_spring) != 0) qc.line("\thas_base_spring\n\t{{\n{}\t}}", base);
    qc.line("}}");
}

std::string vrd_entry(std::span<const Bone> bones, std::int32_t bone, const Helper& helper) {
    // A VRD leaves off what comes before a name's dot.
    const auto name = [&](std::int32_t index) {
        const std::string_view whole = bones[std::max(index, 0)].name;
        return bare_word(whole.substr(whole.find('.') + 1));
    };
    const auto turn = [](Vec4 q) { return numbers(glm::degrees(euler_angles(from_xyzw(q)))); };
    auto text = fmt::format("<helper> {} {} {} {}\n<basepos> 0 0 0\n", name(bone), name(bones[bone].parent),
                            name(bones[helper.control].parent), name(helper.control));
    for (const auto& trigger : helper.triggers)
        text += fmt::format("<trigger> {:f} {} {} {}\n", glm::degrees(1 / trigger.sharpness), turn(trigger.trigger),
                            turn(trigger.rotation), numbers(trigger.position));
    return text;
}

void write_skeleton(QcWriter& qc) {
    const auto& bones = qc.model.bones;
    std::string helpers;
    for (std::int32_t index = 0; index < std::ssize(bones); ++index) {
        const auto& bone = bones[index];
        qc.line("$definebone {} {} {} {} 0 0 0 0 0 0", qc.bone(index), bone.parent < 0 ? "\"\"" : qc.bone(bone.parent),
                numbers(bone.position), qc_angles(bone.angles));
        if (bone.is_merged) qc.line("$bonemerge {}", qc.bone(index));
        if (const auto* jiggle = std::get_if<studio::JiggleRecord>(&bone.procedure)) write_jiggle(qc, index, *jiggle);
        if (const auto* helper = std::get_if<Helper>(&bone.procedure)) helpers += vrd_entry(bones, index, *helper);
    }
    if (!helpers.empty()) qc.line("$proceduralbones {}", qc.add_file("", "helpers", ".vrd", std::move(helpers)));
}

}  // namespace

void write_bone_commands(QcWriter& qc) {
    const auto& model = qc.model;
    if (!qc.is_static()) write_skeleton(qc);
    for (const auto& attachment : model.attachments) {
        const auto place = qc.to_source() * attachment.place;
        qc.line("$attachment {} {} {} rotate {}{}", in_quotes(attachment.name), qc.bone(attachment.bone),
                numbers(place.position), qc_angles(euler_angles(place.rotation)),
                (attachment.flags & aligned_to_the_world) != 0 ? " world_align" : "");
    }
    if (!model.hitboxes_hold_origins) qc.line("$skipboneinbbox");
    for (const auto& set : model.hitbox_sets) {
        qc.line("$hboxset {}", in_quotes(set.name));
        for (const auto& box : set.boxes)
            qc.line("$hbox {} {} {} {}{}", box.group, qc.bone(box.bone), numbers(box.bounds.lower),
                    numbers(box.bounds.upper), box.name.empty() ? "" : ' ' + in_quotes(box.name));
    }
    for (const auto& chain : model.ik_chains)
        qc.line("$ikchain {} {} knee {}", in_quotes(chain.name), qc.bone(chain.end), numbers(chain.knee));
    for (const auto& lock : model.ik_locks)
        qc.line("$ikautoplaylock {} {:f} {:f}", in_quotes(model.ik_chains[lock.chain].name), lock.weights.x,
                lock.weights.y);
}

}  // namespace dh::source::compile
