#include "core/avatar/edit.hpp"
#include "core/avatar/humanoid.hpp"
#include "core/avatar/springs.hpp"
#include "platforms/gltf/read/document.hpp"
#include "platforms/gltf/read/read_avatar.hpp"

namespace dh::gltf {

namespace {

using avatar::Avatar;
using avatar::NodeId;

/// Versions 0 and 1 say the same things in different words.
class VrmReader {
public:
    VrmReader(const Document& document, Avatar& avatar) : document_(document), avatar_(avatar) {}

    void read_version_0(const Json& vrm) {
        read_terms(member(vrm, "meta"), "title");
        for (const auto& bone : member(member(vrm, "humanoid"), "humanBones"))
            add_bone(bone.value("bone", ""), member(bone, "node"));
        for (const auto& group : member(member(vrm, "blendShapeMaster"), "blendShapeGroups")) {
            std::vector<avatar::ShapeUse> uses;
            for (const auto& bind : member(group, "binds")) {
                for (const auto& mesh : avatar_.meshes) {
                    if (document_.list("nodes")[mesh.node]["mesh"] == member(bind, "mesh"))
                        uses.push_back({mesh.node, index_in(bind, "index"), bind.value("weight", 100.0F) / 100});
                }
            }
            const auto preset = group.value("presetName", "unknown");
            add_expression(preset == "unknown" || preset.empty() ? group.value("name", "") : preset, std::move(uses));
        }
        const auto& view = member(vrm, "firstPerson");
        // Its vectors are Unity's, whose Z is the other way.
        read_gaze(view, {"lookAtVerticalUp", "lookAtVerticalDown", "lookAtHorizontalInner", "lookAtHorizontalOuter"},
                  "yRange", member(view, "lookAtTypeName") != "BlendShape",
                  vector_in(member(view, "firstPersonBoneOffset")) * Vec4{1, 1, -1, 0});
        for (const auto& group : member(member(vrm, "secondaryAnimation"), "boneGroups")) {
            for (const auto& root : member(group, "bones")) add_tree(root, group);
        }
        for (std::size_t index = 0; const auto& properties : member(vrm, "materialProperties")) {
            if (index < avatar_.materials.size()) read_toon(properties, avatar_.materials[index++]);
        }
    }

    void read_version_1(const Json& vrm) {
        read_terms(member(vrm, "meta"), "name");
        for (const auto& bone : member(member(vrm, "humanoid"), "humanBones").items()) {
            auto name = bone.key();
            // It counts a thumb's joints from one nearer the wrist.
            if (name.ends_with("ThumbProximal")) name = std::string{without_suffix(name, "Proximal")} + "Intermediate";
            if (name.ends_with("Metacarpal")) name = std::string{without_suffix(name, "Metacarpal")} + "Proximal";
            add_bone(name, member(bone.value(), "node"));
        }
        for (const auto* kind : {"preset", "custom"}) {
            for (const auto& expression : member(member(vrm, "expressions"), kind).items()) {
                std::vector<avatar::ShapeUse> uses;
                for (const auto& bind : member(expression.value(), "morphTargetBinds"))
                    uses.push_back({index_in(bind, "node"), index_in(bind, "index"), bind.value("weight", 1.0F)});
                add_expression(expression.key(), std::move(uses));
            }
        }
        const auto& gaze = member(vrm, "lookAt");
        read_gaze(gaze,
                  {"rangeMapVerticalUp", "rangeMapVerticalDown", "rangeMapHorizontalInner", "rangeMapHorizontalOuter"},
                  "outputScale", member(gaze, "type") != "expression", vector_in(member(gaze, "offsetFromHeadBone")));
        for (const auto& spring : member(extension(document_.json(), "VRMC_springBone"), "springs")) {
            const auto& joints = member(spring, "joints");
            for (std::size_t next = 1; next < joints.size(); ++next)
                add_spring(document_.checked("nodes", joints.at(next - 1).at("node")),
                           avatar_.nodes[document_.checked("nodes", joints.at(next).at("node"))].position(),
                           joints[next - 1], "stiffness");
        }
    }

private:
    /// Exporters write -1 for none, and that then matches nothing.
    [[nodiscard]] std::size_t index_in(const Json& bind, const char* key) const {
        return bind.at(key) < 0 ? UINT32_MAX : document_.whole(bind, key);
    }

    void read_terms(const Json& meta, const char* title) {
        for (const auto& entry : meta.items()) {
            const auto& value = entry.value();
            const auto text = value.is_string()    ? value.get<std::string>()
                              : value.is_array()   ? join(value, ", ")
                              : value.is_boolean() ? compact_json(value)
                                                   : "";
            if (!text.empty()) avatar_.licence[entry.key()] = text;
        }
        if (avatar_.licence.contains(title)) avatar_.name = avatar_.licence[title];
    }

    void add_bone(std::string_view name, const Json& node) {
        if (const auto bone = avatar::standard_bone(name); bone && node.is_number_unsigned())
            avatar_.rig[*bone] = document_.checked("nodes", node);
    }

    void add_expression(const std::string& name, std::vector<avatar::ShapeUse> uses) {
        using enum avatar::Expression::Role;
        const auto key = lower(name);
        const auto role = key == "blink"                              ? blink
                          : is_one_of(key, {"blink_l", "blinkleft"})  ? blink_left
                          : is_one_of(key, {"blink_r", "blinkright"}) ? blink_right
                          : key == "lookup"                           ? look_up
                          : key == "lookdown"                         ? look_down
                                                                      : other;
        if (!uses.empty()) avatar_.expressions.push_back({name, role, std::move(uses)});
    }

    void read_gaze(const Json& gaze, const std::array<const char*, 4>& maps, const char* degrees, bool turns_bones,
                   Vec3 offset) {
        for (int way = 0; way < 4 && turns_bones; ++way) {
            if (const auto& range = member(member(gaze, maps[way]), degrees); range.is_number())
                avatar_.eyes.range[way] = range;
        }
        if (const auto head = avatar_.rig.find("Head"); head != avatar_.rig.end() && offset != Vec3{0})
            avatar_.eyes.viewpoint = avatar_.nodes[head->second].world * Vec4{offset, 1};
    }

    void add_spring(NodeId id, Vec3 tip, const Json& settings, const char* stiffness) {
        auto& node = avatar_.nodes[id];
        const float down = -vector_in(member(settings, "gravityDir"), {0, -1, 0, 0}).y;
        if (glm::distance(node.position(), tip) > 1e-4F)
            node.spring = avatar::vrm_spring(settings.value(stiffness, 1.0F), settings.value("dragForce", 0.5F),
                                             settings.value("gravityPower", 0.0F) * down, node.position(), tip);
    }

    /// Every bone below swings, and one without a child ends 7 cm further on.
    void add_tree(const Json& root, const Json& group) {
        if (!root.is_number_unsigned()) return;
        for (const auto id : avatar::branch_of(avatar_, document_.checked("nodes", root))) {
            const auto& node = avatar_.nodes[id];
            const auto onwards =
                direction_or(node.position() - avatar_.nodes[node.parent.value_or(id)].position(), Vec3{0});
            add_spring(
                id,
                children_[id].empty() ? node.position() + 0.07F * onwards : avatar_.nodes[children_[id][0]].position(),
                group, "stiffiness");
        }
    }

    /// What the glTF material says beside these is only a fallback.
    static void read_toon(const Json& properties, avatar::Material& material) {
        if (member(properties, "shader") != "VRM/MToon") return;
        material.shading = avatar::Shading::toon;
        const auto& numbers = member(properties, "floatProperties");
        if (const auto& mode = member(numbers, "_BlendMode"); mode.is_number())
            material.alpha = static_cast<avatar::AlphaMode>(std::clamp(mode.get<double>(), 0.0, 2.0));
        if (numbers.contains("_CullMode")) material.is_two_sided = numbers["_CullMode"] == 0;
        if (numbers.contains("_Cutoff")) material.cutoff = numbers["_Cutoff"];
        if (const auto& color = member(member(properties, "vectorProperties"), "_Color"); color.is_array())
            material.tint = avatar::linear_tint(vector_in(color, Vec4{1}));
    }

    const Document& document_;
    Avatar& avatar_;
    std::vector<std::vector<NodeId>> children_ = avatar_.children();
};

}  // namespace

void read_vrm(const Document& document, Avatar& avatar) {
    if (const auto& newer = extension(document.json(), "VRMC_vrm"); !newer.is_null()) {
        VrmReader{document, avatar}.read_version_1(newer);
    } else if (const auto& older = extension(document.json(), "VRM"); !older.is_null()) {
        VrmReader{document, avatar}.read_version_0(older);
    }
    avatar::choose_one_blink(avatar.expressions);
}

}  // namespace dh::gltf
