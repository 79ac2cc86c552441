#include "core/avatar/humanoid.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "core/avatar/edit.hpp"
#include "core/base/error.hpp"
#include "core/geometry/box.hpp"

namespace dh::avatar {

namespace {

void require_humanoid(const Avatar& avatar) {
    constexpr auto advice = "Name its bones in a rig file, given with --rig.";
    const auto& rig = avatar.rig;
    if (rig.empty()) throw Error{Code::not_humanoid, "{} has no humanoid rig. {}", avatar.name, advice};
    if (!rig.contains("Hips")) throw Error{Code::no_hip_bone, "The rig of {} has no Hips. {}", avatar.name, advice};
    if (!rig.contains("LeftUpperArm") || !rig.contains("RightUpperArm"))
        throw Error{Code::missing_bones,
                    "The rig of {} needs LeftUpperArm and RightUpperArm, which set the way it faces. {}", avatar.name,
                    advice};
}

/// A character stands along one of its file's axes, but may face anywhere.
Mat4 turn_upright(const Avatar& avatar) {
    const auto at = [&](const char* bone) { return avatar.nodes[avatar.rig.at(bone)].position(); };
    const auto rise = (at("LeftUpperArm") + at("RightUpperArm")) / 2.0F - at("Hips");
    const auto size = glm::abs(rise);
    const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.z >= size.x ? 2 : 0;
    Vec3 up{0};
    up[axis] = rise[axis] < 0 ? -1 : 1;
    auto across = at("LeftUpperArm") - at("RightUpperArm");
    across[axis] = 0;
    const auto left = direction_or(across, Vec3{0});
    if (left == Vec3{0})
        throw Error{Code::missing_bones, "The upper arms of {} are in one place, so they do not show the way it faces.",
                    avatar.name};
    return glm::transpose(glm::mat3{left, up, glm::cross(left, up)});
}

}  // namespace

const std::vector<std::string>& standard_bones() {
    static const auto bones = [] {
        std::vector<std::string> names{"Root", "Hips", "Spine", "Chest", "UpperChest", "Neck", "Head", "Jaw"};
        for (const std::string side : sides) {
            for (const auto* part :
                 {"Eye", "Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes"})
                names.push_back(side + part);
            for (const auto* finger : fingers) {
                for (const auto* joint : finger_joints) names.push_back(side + finger + joint);
            }
        }
        return names;
    }();
    return bones;
}

std::optional<std::string> standard_bone(std::string_view name) {
    std::string bare{name};
    std::erase(bare, ' ');
    const auto& bones = standard_bones();
    const auto found = std::ranges::find_if(bones, [&](const auto& bone) { return equals_ignoring_case(bone, bare); });
    return found == bones.end() ? std::nullopt : std::optional{*found};
}

Stance stance_of(const Avatar& avatar) {
    require_humanoid(avatar);
    const auto turn = turn_upright(avatar);
    std::vector<bool> is_foot(avatar.nodes.size());
    Box body;
    Box feet;
    for (const auto& [bone, node] : avatar.rig) {
        const Vec3 place = turn * avatar.nodes[node].world[3];
        if (bone != "Root") body.add({place, place});
        if (!bone.ends_with("Foot") && !bone.ends_with("Toes")) continue;
        feet.add({place, place});
        for (const auto below : branch_of(avatar, node)) is_foot[below] = true;
    }
    const float top = body.upper.y;
    // A tail or a cloak may hang below the soles.
    avatar.for_each_vertex([&](const Vertex& vertex) {
        const Vec3 place = turn * Vec4{vertex.position, 1};
        body.add({place, place});
        if (is_foot[vertex.nodes[0]]) feet.add({place, place});
    });
    const float soles = (feet.lower.y <= feet.upper.y ? feet : body).lower.y;
    // By its bones, which no stray prop stretches. The head is a seventh more.
    const float height = 1.15F * (top - soles);
    const Vec3 hips = turn * avatar.nodes[avatar.rig.at("Hips")].world[3];
    if (!std::isnormal(height) || !is_finite(body.size()))
        throw Error{Code::file_damaged, "{} has no height, or has a vertex that is no number.", avatar.name};
    const float unit = height > 0.25F && height < 10 ? 1 : std::pow(10.0F, std::round(std::log10(1.7F / height)));
    return {glm::translate(glm::scale(Mat4{1}, Vec3{unit}), -Vec3{hips.x, soles, hips.z}) * turn, unit};
}

}  // namespace dh::avatar
