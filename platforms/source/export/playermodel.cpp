#include "platforms/source/export/playermodel.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/parallel.hpp"
#include "platforms/source/compile/limits.hpp"
#include "platforms/source/export/face.hpp"
#include "platforms/source/export/ragdoll.hpp"

namespace dh::source::playermodel {

namespace {

void add_attachments(compile::Description& model, const Skeleton& skeleton) {
    const auto add_facing = [&](const char* name, const char* part, Vec3 place) {
        model.attachments.push_back(
            {name, skeleton[part], skeleton.frames[skeleton[part]].inverse() * Transform{place, facing_forwards}});
    };
    const auto head = skeleton.frames[skeleton["Head1"]].position;
    add_facing("eyes", "Head1", skeleton.eyes);
    add_facing("mouth", "Head1",
               Vec3{skeleton.eyes.x, skeleton.eyes.y, glm::mix(head.z, skeleton.eyes.z, 0.2F)} + forwards);
    add_facing(
        "chest", "Spine2",
        glm::mix(skeleton.frames[skeleton["Spine2"]].position, skeleton.frames[skeleton["Spine4"]].position, 0.5F) +
            4.0F * forwards);
    model.attachments.push_back({"forward", skeleton["forward"]});
    const Transform held{.rotation = Quat{glm::radians(Vec3{-90, -90, 0})}};
    for (const auto& [name, part] : {std::pair{"anim_attachment_RH", "Anim_Attachment_RH"},
                                     {"anim_attachment_LH", "Anim_Attachment_LH"},
                                     {"anim_attachment_head", "Head1"}})
        model.attachments.push_back({name, skeleton[part], held});
}

void add_ik(compile::Description& model, const Skeleton& skeleton) {
    constexpr float lean = 0.707F;
    model.ik_chains = {{"rhand", skeleton["R_Hand"], {lean, lean, 0}},
                       {"lhand", skeleton["L_Hand"], {lean, lean, 0}},
                       {"rfoot", skeleton["R_Foot"], {lean, -lean, 0}},
                       {"lfoot", skeleton["L_Foot"], {lean, -lean, 0}}};
    model.ik_locks = {{2, {1, 0.1F}}, {3, {1, 0.1F}}};
}

/// Valve's animations put every bone at ValveBiped's distance from its parent, and a layer that always plays adds the
/// difference to the avatar's. It plays over the model's own sequences too, so those have ValveBiped's distances.
void add_sequences(compile::Description& model, const Context& context) {
    const bool is_layered = context.settings.proportions == protocol::Proportions::own;
    std::vector<Vec3> positions;
    std::vector<Transform> differences;
    for (const auto& bone : model.bones) {
        const auto stock = is_layered ? find_biped_bone(context.biped, part_of(bone)) : std::nullopt;
        positions.push_back(stock ? context.biped[*stock].position : bone.position);
        differences.push_back(
            {(bone.parent < 0 ? compile::quarter_turn : Transform{}) * (bone.position - positions.back())});
    }
    add_still_sequence(model, "reference", positions);
    if (is_layered) {
        model.sequences.push_back(
            {"proportions", model.animations.size(), studio::motion::delta | studio::motion::autoplay});
        model.animations.push_back({"a_proportions", 30, studio::motion::delta, {differences, differences}});
    }
    add_still_sequence(model, "ragdoll", positions);
    model.sequences.back().activity = "ACT_DIERAGDOLL";
    model.sequences.back().activity_weight = 1;
}

void add_body_parts(compile::Description& model, const Body& body, Context& context) {
    for (std::size_t group = 0; group <= body.groups.size(); ++group) {
        std::vector<const compile::Mesh*> meshes;
        std::size_t vertices = 0;
        for (const auto& piece : body.pieces) {
            if (piece.group != group) continue;
            meshes.push_back(&piece.shape);
            vertices += piece.shape.vertices.size();
        }
        if (meshes.empty()) continue;
        const auto name = group == 0 ? "body" : body.groups[group - 1].name;
        if (vertices > compile::limit::vertices_a_sub_model)
            context.adjusted("The {} vertices of {} were split into sub-models of at most {}.", vertices, name,
                             compile::limit::vertices_a_sub_model);
        auto& parts = model.body_parts;
        auto& choices =
            parts.emplace_back(compile::BodyPart{name, {}, group == 0 ? 1 : 1 << (parts.size() - 1)}).choices;
        choices.push_back(sub_model_of(name, meshes));
        if (group > 0) choices.insert(body.groups[group - 1].is_worn ? choices.end() : choices.begin(), {"blank"});
    }
}

std::string key_values_text(const KeyValues& keys) {
    std::string text = "\"digitalheaven\" {\n";
    for (auto [key, value] : keys) {
        // Neither a QC nor the engine's reader of these has escapes.
        std::ranges::replace_if(
            value, [](char letter) { return std::string_view{"\"\\{}$"}.contains(letter) || letter < ' '; }, '_');
        text += fmt::format(R"("{}" "{}" )", key, value);
    }
    return text + "}\n";
}

}  // namespace

compile::SubModel sub_model_of(const std::string& name, std::span<const compile::Mesh* const> meshes) {
    std::map<std::int32_t, compile::Mesh> by_material;
    for (const auto* mesh : meshes) append(by_material[mesh->material], *mesh);
    compile::SubModel model{name + ".smd"};
    for (auto& [material, mesh] : by_material) model.meshes.push_back(std::move(mesh));
    return model;
}

void add_still_sequence(compile::Description& model, const std::string& name, std::span<const Vec3> positions) {
    std::vector<Transform> pose;
    pose.reserve(model.bones.size());
    for (const auto& bone : model.bones)
        pose.push_back((bone.parent < 0 ? compile::quarter_turn : Transform{}) *
                       Transform{positions[pose.size()], Quat{bone.angles}});
    model.sequences.push_back({name, model.animations.size()});
    compile::complete_ik_rules(model.animations.emplace_back(compile::Animation{'@' + name, 30, 0, {pose}}),
                               model.ik_chains.size());
}

Playermodel build_playermodel(Context& context, const std::string& hash, const std::string& barcode) {
    const auto& settings = context.settings;
    auto skeleton = fit_biped(context);
    add_own_bones(skeleton, context);
    Playermodel built{
        .scale = skeleton.scale,
        .hip_ratio = skeleton.frames[0].position.z / context.biped[0].position.z,
        .ankle = (skeleton.frames[skeleton["L_Foot"]].position.z + skeleton.frames[skeleton["R_Foot"]].position.z) / 2,
        .renamed_bones = skeleton.renamed};
    auto& model = built.model = {.name = fmt::format("digitalheaven/{}.mdl", hash),
                                 .flags = studio::model_flag::mostly_opaque,
                                 .surface = "flesh",
                                 .eyes = {0, 0, skeleton.eyes.z},
                                 .lit_at = Vec3{0, 0, skeleton.frames[0].position.z},
                                 .hull = Box{{-13, -13, 0}, {13, 13, skeleton.eyes.z + 8}},
                                 .includes = {player_animations},
                                 .bones = skeleton.bones,
                                 .material_folders = {fmt::format(R"(models\digitalheaven\{}\)", hash)}};
    add_attachments(model, skeleton);
    add_ik(model, skeleton);
    add_sequences(model, context);

    auto body = build_body(skeleton, context);
    for (const auto& piece : body.pieces) built.triangles += piece.triangles().size() / 3;
    KeyValues keys{{"barcode", barcode},
                   {"proportions", std::string{name_of(settings.proportions)}},
                   {"fit", std::string{name_of(settings.fit)}},
                   {"springBones", settings.spring_bones ? "1" : "0"},
                   {"scale", fmt::format("{:f}", built.scale)},
                   {"hipRatio", fmt::format("{:f}", built.hip_ratio)},
                   {"ankle", fmt::format("{:f}", built.ankle)}};
    keys.append_range(std::views::as_rvalue(add_face(model, body.pieces, skeleton, context)));
    model.key_values = key_values_text(keys);
    in_parallel({[&] { model.physics = build_ragdoll(body.pieces, skeleton, context.biped); },
                 [&] { model.hitbox_sets = {build_hitboxes(body.pieces, skeleton)}; }});

    built.blood = prepare_for_blood(body.pieces, context);
    const auto looks = choose_looks(body.pieces, context);
    model.materials = write_materials(looks, "models/digitalheaven/" + hash, built.materials, context.progress);
    for (auto& skin = model.skins.emplace_back(); skin.size() < looks.size();)
        skin.push_back(static_cast<std::uint16_t>(skin.size()));
    add_body_parts(model, body, context);
    if (settings.hands) built.hands = hands_of(model, body);
    return built;
}

compile::Description npc_of(compile::Description playermodel) {
    playermodel.name = playermodel.stem() + "_npc.mdl";
    playermodel.includes = {"humans/male_shared.mdl", "humans/male_ss.mdl", "humans/male_gestures.mdl",
                            "humans/male_postures.mdl"};
    return playermodel;
}

}  // namespace dh::source::playermodel
