#include "core/avatar/edit.hpp"
#include "core/avatar/humanoid.hpp"
#include "core/avatar/springs.hpp"
#include "platforms/digitalheaven/avatars/definition.hpp"
#include "platforms/digitalheaven/avatars/read_avatar.hpp"

namespace dh::digitalheaven {

namespace {

using Role = avatar::Expression::Role;

/// A shape's name, or an object with `shape` and perhaps `mesh` and `eye`.
void add_eyelid(avatar::Avatar& avatar, const Json& lid, Role role, Warnings& warnings) {
    if (lid.is_null()) return;
    const auto entry = lid.is_string() ? Json{{"shape", lid}} : lid;
    const std::string name = required(entry, "shape");
    const auto eye = choice_in(entry, "eye");
    if (role == Role::blink && is_one_of(eye, {"left", "right"}))
        role = eye == "left" ? Role::blink_left : Role::blink_right;
    auto uses = avatar.shapes_named(name, has(entry, "mesh") ? std::optional{node_named(avatar, member(entry, "mesh"),
                                                                                        avatar::Avatar::Prefer::mesh)}
                                                             : std::nullopt);
    if (uses.empty())
        warnings.add("unknownShape", name, "The rig's eyelids name {}, which is no blend shape of the avatar.", name);
    avatar.expressions.push_back({name, role, std::move(uses)});
}

void apply_eye_rig(avatar::Avatar& avatar, const Json& rig, Warnings& warnings) {
    if (const auto& lids = member(rig, "eyelids"); !lids.is_null()) {
        std::erase_if(avatar.expressions, [](const auto& expression) { return expression.role != Role::other; });
        const auto& blinks = member(lids, "blink");
        for (const auto& blink : blinks.is_array() ? blinks : Json::array({blinks}))
            add_eyelid(avatar, blink, Role::blink, warnings);
        add_eyelid(avatar, member(lids, "lookUp"), Role::look_up, warnings);
        add_eyelid(avatar, member(lids, "lookDown"), Role::look_down, warnings);
    }
    if (const auto& limits = member(rig, "eyeRotationLimits"); !limits.is_null()) {
        auto& poses = avatar.eyes.poses.emplace();
        for (std::size_t side = 0; side < poses.size(); ++side) {
            const auto& own = member(limits, lower(avatar::sides[side]));
            for (std::size_t way = 0; const auto* name : {"up", "down", "left", "right"})
                poses[side][way++] = rotation_in(member(own.is_object() ? own : limits, name));
        }
    }
    if (has(rig, "viewPosition")) avatar.eyes.viewpoint = avatar::vector_in(member(rig, "viewPosition"));
}

}  // namespace

avatar::NodeId node_named(const avatar::Avatar& avatar, const std::string& path, avatar::Avatar::Prefer prefer) {
    const auto node = avatar.find(path, prefer);
    if (!node) throw Error{Code::file_damaged, "The model has no node {}.", path};
    return *node;
}

Quat rotation_in(const Json& json) {
    const auto parts = avatar::vector_in(json);
    if (json.size() == 4) return unit_rotation(from_xyzw(parts));
    const auto angles = glm::radians(parts);
    return Quat{Vec3{0, angles.y, 0}} * Quat{Vec3{angles.x, 0, 0}} * Quat{Vec3{0, 0, angles.z}};
}

void apply_rig(avatar::Avatar& avatar, const Json& rig, std::optional<avatar::NodeId> armature, Warnings& warnings) {
    auto preferred = armature ? avatar::branch_of(avatar, *armature) : std::vector<avatar::NodeId>{};
    for (const auto& mesh : avatar.meshes) std::erase(preferred, mesh.node);
    const auto bone_named = [&](const std::string& name) {
        const auto found =
            std::ranges::find(preferred, name, [&](avatar::NodeId node) { return avatar.nodes[node].name; });
        return found == preferred.end() ? node_named(avatar, name) : *found;
    };
    for (const auto& entry : member(rig, "bones").items()) {
        const auto standard = avatar::standard_bone(entry.key());
        if (!standard) {
            warnings.add("unknownBone", entry.key(), "{} is no standard bone; a rig names others under customBones.",
                         entry.key());
        } else if (entry.value().is_null() || entry.value() == Json("")) {
            avatar.rig.erase(*standard);
        } else {
            const auto node = bone_named(entry.value());
            std::erase_if(avatar.rig, [&](const auto& other) { return other.second == node; });
            avatar.rig[*standard] = node;
        }
    }
    for (const auto& name : member(rig, "customBones")) avatar.nodes[bone_named(name)].is_named_by_rig = true;
    apply_eye_rig(avatar, rig, warnings);
}

void apply_spring_bone(avatar::Avatar& avatar, avatar::NodeId node, const Json& component) {
    if (!member_or(component, "enabled", true)) return;
    const float pull = member_or(component, "pull", 0.2F);
    const float gravity = member_or(component, "gravity", 0.0F);
    avatar::SpringChain chain{
        node,
        choice_in(component, "style") == "physbones"
            ? avatar::physbone_rates(pull, member_or(component, "spring", 0.2F), gravity)
            : avatar::Spring{pull, member_or(component, "drag", 0.2F), gravity * avatar::earth_gravity},
        member_or(component, "gravityFalloff", 0.0F), avatar::vector_in(member(component, "endpointPosition"))};
    const float pitch = member_or(component, "maxAngleX", 45.0F);
    chain.rates.limit =
        avatar::swing_limit(choice_in(component, "limitType"), pitch, member_or(component, "maxAngleZ", pitch));
    for (const auto& path : member(component, "ignore")) chain.ignored.push_back(node_named(avatar, path));
    avatar::add_chain(avatar, chain);
}

void apply_eyes(avatar::Avatar& avatar, const Json& component) {
    avatar.eyes.blinks = member(member(component, "blink"), "enabled") != false;
    avatar.eyes.looks = member(member(component, "look"), "enabled") != false;
    avatar.eyes.behaviour = compact_json(component);
}

}  // namespace dh::digitalheaven
