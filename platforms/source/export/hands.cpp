#include <algorithm>

#include "platforms/source/export/playermodel.hpp"

namespace dh::source::playermodel {

namespace {

/// The spine up to Spine4, and all that hangs on the clavicles.
struct ArmBones {
    explicit ArmBones(std::span<const compile::Bone> all) {
        std::vector<bool> is_on_clavicle;
        for (const auto& bone : all) {
            const auto part = part_of(bone);
            is_on_clavicle.push_back(part.ends_with("Clavicle") || (bone.parent >= 0 && is_on_clavicle[bone.parent]));
            is_arm.push_back(part.ends_with("UpperArm") || (bone.parent >= 0 && is_arm[bone.parent]));
            const bool is_kept = is_on_clavicle.back() || part == "Pelvis" || part.starts_with("Spine");
            moved_to.push_back(is_kept ? static_cast<std::int32_t>(kept.size()) : -1);
            if (is_kept) kept.emplace_back(bone).parent = bone.parent < 0 ? -1 : moved_to[bone.parent];
        }
        // A weapon moves nothing below Spine4.
        const auto top = find_biped_bone(kept, "Spine4").value_or(0);
        for (auto& bone : moved_to) bone = std::max(bone, top);
    }

    std::vector<compile::Bone> kept;
    /// These two are for each of the playermodel's.
    std::vector<bool> is_arm;
    std::vector<std::int32_t> moved_to;
};

compile::Mesh arms_of(const Piece& piece, const ArmBones& bones) {
    const auto is_on_arm = [&](std::uint32_t corner) {
        const auto& vertex = piece.shape.vertices[corner];
        float weight = 0;
        for (std::size_t slot = 0; slot < vertex.bone_count; ++slot)
            weight += bones.is_arm[vertex.bones[slot]] ? vertex.weights[slot] : 0;
        return weight >= 0.5F;
    };
    std::vector<std::uint32_t> triangles;
    for (auto rest = std::span{piece.triangles()}; !rest.empty(); rest = rest.subspan(3)) {
        if (std::ranges::all_of(rest.first(3), is_on_arm))
            triangles.insert(triangles.end(), rest.begin(), rest.begin() + 3);
    }
    auto mesh = subset(piece.shape, std::move(triangles));
    mesh.flexes.clear();
    for (auto& vertex : mesh.vertices) {
        std::array<studio::BoneShare, 3> weights;
        for (std::size_t slot = 0; slot < weights.size(); ++slot)
            weights[slot] = {bones.moved_to[vertex.bones[slot]], vertex.weights[slot]};
        set_weights(vertex, weights);
    }
    return mesh;
}

}  // namespace

std::optional<compile::Description> hands_of(const compile::Description& playermodel, const Body& body) {
    const ArmBones bones{playermodel.bones};
    compile::Description hands{.name = playermodel.stem() + "_arms.mdl",
                               .flags = playermodel.flags,
                               .surface = playermodel.surface,
                               .includes = {"weapons/c_arms_animations.mdl"},
                               .bones = bones.kept,
                               .material_folders = playermodel.material_folders,
                               .skins = {{}}};
    std::vector<compile::Mesh> meshes;
    for (const auto& piece : body.pieces) {
        if (piece.blood == Piece::Blood::proxy || (piece.group > 0 && !body.groups[piece.group - 1].is_worn)) continue;
        auto mesh = arms_of(piece, bones);
        if (mesh.vertices.empty()) continue;
        const auto& name = playermodel.materials[mesh.material];
        mesh.material = static_cast<std::int32_t>(std::ranges::find(hands.materials, name) - hands.materials.begin());
        if (mesh.material == std::ssize(hands.materials)) {
            hands.materials.push_back(name);
            hands.skins[0].push_back(static_cast<std::uint16_t>(mesh.material));
        }
        meshes.push_back(std::move(mesh));
    }
    if (meshes.empty()) return std::nullopt;
    std::vector<const compile::Mesh*> all(meshes.size());
    std::ranges::transform(meshes, all.begin(), [](const auto& mesh) { return &mesh; });
    hands.body_parts = {{"arms", {sub_model_of("arms", all)}}};
    std::vector<Vec3> positions(hands.bones.size());
    std::ranges::transform(hands.bones, positions.begin(), &compile::Bone::position);
    add_still_sequence(hands, "idle", positions);
    return hands;
}

}  // namespace dh::source::playermodel
