#include <algorithm>
#include <numeric>

#include "core/base/text.hpp"
#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

using namespace studio;

std::array<Vec4, 3> rows_of(const Transform& transform) {
    const auto rows = glm::transpose(glm::mat3_cast(transform.rotation));
    return {Vec4{rows[0], transform.position.x}, {rows[1], transform.position.y}, {rows[2], transform.position.z}};
}

class MdlWriter {
public:
    explicit MdlWriter(const Description& model) : model_(model), steps_(steps_for(model)) {}

    Buffer write() && {
        file_.add(header_);
        header_.second_header = file_.add(SecondHeader{.eye_deflection = model_.eye_deflection});
        add_bones();
        add_parts_of_bones();
        add_animations();
        add_sequences();
        header_.body_parts = add_body_parts(file_, model_);
        add_face();
        add_materials();
        header_.includes = file_.add_table(0, model_.includes, [&](const std::string& path, Offset at) {
            return IncludeRecord{text("", at), text("models/" + path, at)};
        });

        model_.name.copy(header_.name.data(), limit::name_length);
        header_.flags = model_.flags;
        header_.view_bounds = {model_.view.lower, model_.view.upper};
        header_.surface = text(model_.surface);
        header_.block_file = text("");
        header_.kilograms = model_.physics.kilograms;
        header_.contents = model_.contents;
        if (!model_.key_values.empty()) {
            const auto keys = "mdlkeyvalue\n{\n" + model_.key_values + "}\n";
            header_.key_values = text(keys);
            header_.key_values_size = count_of(keys) + 1;
        }
        file_.align(4);
        header_.size = file_.end();
        file_.set(0, header_);
        return std::move(file_.bytes);
    }

private:
    Offset text(const std::string& words, Offset from = 0) { return file_.add_text(words) - from; }

    void add_procedure(BoneRecord& record, const Bone& bone, Offset at) {
        file_.align(4);
        if (const auto* jiggle = std::get_if<JiggleRecord>(&bone.procedure)) {
            record.procedure = procedure::jiggle;
            record.procedure_data = file_.add(*jiggle) - at;
        } else if (const auto* helper = std::get_if<Helper>(&bone.procedure)) {
            const auto start = file_.add(HelperRecord{});
            file_.set(start, HelperRecord{helper->control, file_.add_list(start, helper->triggers)});
            record.procedure = procedure::helper;
            record.procedure_data = start - at;
        }
    }

    void add_bones() {
        const auto frames = frames_of(model_.bones);
        const auto flags = bone_flags(model_);
        const auto solids = solids_by_bone(model_);
        header_.bones = file_.add_table(0, model_.bones, [&](const Bone& bone, Offset at) {
            const auto index = &bone - model_.bones.data();
            const auto turn = bone.rest().rotation;
            BoneRecord record{.name = text(bone.name, at),
                              .parent = bone.parent,
                              .position = bone.position,
                              .rotation = xyzw_of(turn),
                              .angles = bone.angles,
                              .position_step = steps_[index].position,
                              .angle_step = steps_[index].angles,
                              .pose_to_bone = rows_of(frames[index].inverse()),
                              .flags = flags[index],
                              .solid = static_cast<std::int32_t>(solids[index].value_or(0)),
                              .surface = text(model_.surface, at),
                              .contents = model_.contents};
            add_procedure(record, bone, at);
            return record;
        });
        std::vector<std::uint8_t> by_name(model_.bones.size());
        std::ranges::iota(by_name, 0);
        std::ranges::stable_sort(by_name, {}, [&](std::uint8_t bone) { return lower(model_.bones[bone].name); });
        header_.bones_by_name = file_.add_bytes(by_name);
    }

    void add_parts_of_bones() {
        header_.attachments = file_.add_table(0, model_.attachments, [&](const Attachment& attachment, Offset at) {
            return AttachmentRecord{text(attachment.name, at), attachment.flags, attachment.bone,
                                    rows_of(attachment.place)};
        });
        header_.hitbox_sets = file_.add_table(0, model_.hitbox_sets, [&](const HitboxSet& set, Offset at) {
            return NamedTable{
                text(set.name, at), file_.add_table(at, set.boxes, [&](const Hitbox& box, Offset box_at) {
                    return HitboxRecord{
                        box.bone, box.group, {box.bounds.lower, box.bounds.upper}, text(box.name, box_at)};
                })};
        });
        header_.ik_chains = file_.add_table(0, model_.ik_chains, [&](const IkChain& chain, Offset at) {
            const auto middle = model_.bones[chain.end].parent;
            return IkChainRecord{text(chain.name, at), 0,
                                 file_.add_list(at, std::array{IkLink{model_.bones[middle].parent, chain.knee},
                                                               IkLink{middle}, IkLink{chain.end}})};
        });
        header_.ik_locks = file_.add_list(0, model_.ik_locks);
    }

    void add_animations() {
        header_.animations = file_.add_table(0, model_.animations, [&](const Animation& animation, Offset at) {
            return AnimationRecord{
                .header = -at,
                .name = text(animation.name, at),
                .frames_per_second = animation.frames_per_second,
                .flags = animation.flags,
                .frame_count = count_of(animation.frames),
                .data = {0, add_tracks(file_, animation, model_.bones, steps_) - at},
                .ik_rules = animation.ik_rules.empty() ? Table{} : file_.add_list(at, animation.ik_rules)};
        });
    }

    EventRecord event_record(const Event& event, Offset at) {
        const auto number = leading_number(event.name);
        EventRecord record{.cycle = event.cycle,
                           .number = static_cast<std::int32_t>(std::clamp(number.value_or(0), 0.0, 1e9)),
                           .type = number ? 0 : event_by_name,
                           .name = number ? 0 : text(event.name, at)};
        event.options.copy(record.options.data(), record.options.size() - 1);
        return record;
    }

    void add_sequences() {
        const auto weights = file_.add_list(0, std::vector(model_.bones.size(), 1.0F)).offset;
        header_.sequences = file_.add_table(0, model_.sequences, [&](const Sequence& sequence, Offset at) {
            const auto& animation = model_.animations[sequence.animation];
            const auto drawn = bounds_in(animation, model_);
            const auto bounds = with_solids(drawn);
            if (&sequence == model_.sequences.data()) place_by(drawn);
            return SequenceRecord{.header = -at,
                                  .name = text(sequence.name, at),
                                  .activity = text(sequence.activity, at),
                                  .flags = sequence.flags,
                                  .activity_weight = sequence.activity_weight,
                                  .events = file_.add_table(at, sequence.events,
                                                            [&](const Event& event, Offset event_at) {
                                                                return event_record(event, event_at);
                                                            }),
                                  .bounds = {bounds.lower, bounds.upper},
                                  .blends = file_.add(static_cast<std::uint16_t>(sequence.animation)) - at,
                                  .fades = sequence.fades,
                                  .ik_rule_count = count_of(animation.ik_rules),
                                  .bone_weights = weights - at};
        });
    }

    [[nodiscard]] Box with_solids(Box bounds) const {
        for (const auto& solid : model_.physics.solids) {
            if (solid.bone) continue;
            for (const auto& piece : solid.pieces) bounds.add(Box::around(piece).grown(0.25F));
        }
        return bounds;
    }

    void place_by(const Box& bounds) {
        header_.eyes_and_light = {model_.eyes, model_.lit_at.value_or(bounds.centre())};
        const auto hull = model_.hull.value_or(with_solids(bounds));
        header_.hull_bounds = {hull.lower, hull.upper};
    }

    /// A `right_` controller and the `left_` one after it are one slider.
    void add_sliders() {
        const auto& controllers = model_.controllers;
        const auto is_pair = [&](std::size_t index) {
            return index + 1 < controllers.size() && controllers[index].name.starts_with("right_") &&
                   controllers[index + 1].name == "left_" + controllers[index].name.substr(6);
        };
        std::vector<std::size_t> firsts;
        for (std::size_t index = 0; index < controllers.size(); index += is_pair(index) ? 2 : 1)
            firsts.push_back(index);
        header_.sliders = file_.add_table(0, firsts, [&](std::size_t index, Offset at) {
            const auto own = header_.controllers.offset + static_cast<Offset>(index * sizeof(ControllerRecord)) - at;
            if (!is_pair(index)) return SliderRecord{text(controllers[index].name, at), {own}};
            return SliderRecord{
                text(controllers[index].name.substr(6), at), {own + Offset{sizeof(ControllerRecord)}, own}, 0, 1};
        });
    }

    void add_face() {
        header_.flex_names =
            file_.add_table(0, model_.flex_names, [&](const std::string& name, Offset at) { return text(name, at); });
        header_.controllers = file_.add_table(0, model_.controllers, [&](const FlexController& controller, Offset at) {
            return ControllerRecord{
                .type = text(controller.type, at), .name = text(controller.name, at), .range = controller.range};
        });
        header_.flex_rules = file_.add_table(0, model_.flex_rules, [&](const FlexRule& rule, Offset at) {
            return FlexRuleRecord{rule.flex, file_.add_list(at, rule.operations)};
        });
        add_sliders();
        header_.mouths = file_.add_list(0, model_.mouths);
    }

    void add_materials() {
        header_.textures = file_.add_table(
            0, model_.materials, [&](const std::string& name, Offset at) { return TextureRecord{text(name, at)}; });
        header_.texture_folders =
            file_.add_table(0, model_.material_folders, [&](const std::string& name, Offset) { return text(name); });
        header_.slot_count = count_of(model_.materials);
        file_.align(4);
        header_.skins = {count_of(model_.skins), file_.end()};
        for (const auto& skin : model_.skins) file_.add_bytes(bytes_of(skin));
    }

    const Description& model_;
    std::vector<BoneSteps> steps_;
    LinkedWriter file_;
    Header header_;
};

}  // namespace

Buffer write_mdl(const Description& model) {
    return MdlWriter{model}.write();
}

}  // namespace dh::source::compile
