#include "platforms/unity/components.hpp"

#include <charconv>

#include "core/avatar/humanoid.hpp"
#include "core/avatar/springs.hpp"

namespace dh::unity {

namespace {

/// Unity mirrors a model's X as it imports it.
Vec3 unmirrored(const Json& vector) {
    return Vec3{vector_of(vector)} * Vec3{-1, 1, 1};
}

Quat unmirrored_turn(const Json& rotation) {
    const auto turn = vector_of(rotation);
    return unit_rotation({turn.w, turn.x, -turn.y, -turn.z});
}

class Dresser {
public:
    Dresser(avatar::Avatar& avatar, const Package& package, Warnings& warnings)
        : avatar_(avatar), package_(package), warnings_(warnings) {}

    void apply(const Object& object) {
        const auto& values = object.values;
        const bool is_off = member(values, "m_Enabled") == "0" || member(values, "m_IsActive") == "0" ||
                            member(values, "m_TagString") == "EditorOnly";
        if (object.kind.ends_with("MeshRenderer") || object.kind == "GameObject") {
            for (auto& mesh : avatar_.meshes) {
                auto line = avatar_.lineage(mesh.node);
                // A whole avatar may be switched off in its scene.
                line.resize(object.kind == "GameObject" ? std::max<std::size_t>(line.size() - 1, 1) : 1);
                const auto is_it = [&](avatar::NodeId node) { return avatar_.nodes[node].name == object.node; };
                if (is_it(mesh.node)) dress(mesh, values);
                if (is_off && std::ranges::any_of(line, is_it)) mesh.is_shown = false;
            }
        } else if (values.contains("ViewPosition")) {
            read_descriptor(values);
        } else if (!is_off && (values.contains("multiChildType") || values.contains("m_Elasticity"))) {
            add_chain(object);
        }
    }

private:
    [[nodiscard]] std::optional<avatar::NodeId> node_of(const Json& reference) const {
        const auto name = text_in(member(reference, "node"));
        return name.empty() ? std::nullopt : avatar_.find(name);
    }

    void dress(avatar::Mesh& mesh, const Json& renderer) {
        for (std::size_t slot = 0; const auto& reference : member(renderer, "m_Materials")) {
            const auto* asset = asset_of(package_, reference);
            if (asset != nullptr && asset->has_ending(".mat") && slot < mesh.parts.size())
                warnings_.attempt("badMaterial", asset->path, [&] {
                    avatar_.materials.push_back(read_material(*asset, package_));
                    mesh.parts[slot].material = avatar_.materials.size() - 1;
                });
            ++slot;
        }
        for (std::size_t shape = 0; const auto& percent : member(renderer, "m_BlendShapeWeights")) {
            if (shape < mesh.shapes.size() && percent.is_string()) mesh.shapes[shape].weight = number_of(percent) / 100;
            ++shape;
        }
    }

    void add_chain(const Object& object) {
        const auto& values = object.values;
        const auto number = [&](const char* key) { return number_of(member(values, key)); };
        const bool is_physbone = values.contains("multiChildType");
        auto root = node_of(member(values, is_physbone ? "rootTransform" : "m_Root"));
        if (!root) root = avatar_.find(object.node);
        if (!root)
            return warnings_.add("unknownBone", object.node, "The spring on {} names no bone of the model.",
                                 object.node);
        avatar::SpringChain chain{
            *root,
            is_physbone ? avatar::physbone_rates(number("pull"), number("spring"), number("gravity"))
                        : avatar::Spring{number("m_Elasticity"), number("m_Damping")},
            number("gravityFalloff"), unmirrored(member(values, is_physbone ? "endpointPosition" : "m_EndOffset"))};
        constexpr std::array kinds{"", "angle", "hinge", "polar"};
        chain.rates.limit = avatar::swing_limit(kinds[id_of(member(values, "limitType")) & 3], number("maxAngleX"),
                                                number("maxAngleZ"));
        for (const auto& ignored : member(values, is_physbone ? "ignoreTransforms" : "m_Exclusions")) {
            if (const auto node = node_of(ignored)) chain.ignored.push_back(*node);
        }
        // By default a root with several children stays still, and each of them starts a chain.
        auto roots = avatar_.children()[*root];
        std::erase_if(roots, [&](avatar::NodeId child) { return std::ranges::contains(chain.ignored, child); });
        if (roots.size() < 2 || number("multiChildType") != 0) roots = {*root};
        for (const auto anchor : roots) {
            chain.anchor = anchor;
            avatar::add_chain(avatar_, chain);
        }
    }

    void read_descriptor(const Json& values) {
        avatar_.eyes.viewpoint = unmirrored(values["ViewPosition"]);
        if (member(values, "enableEyeLook") != "1") return;
        const auto& look = member(values, "customEyeLookSettings");
        auto& poses = avatar_.eyes.poses.emplace();
        for (std::size_t side = 0; side < poses.size(); ++side) {
            const std::string name = avatar::sides[side];
            if (const auto eye = node_of(member(look, lower(name) + "Eye"))) avatar_.rig[name + "Eye"] = *eye;
            const auto pose = [&](const std::string& way) {
                return unmirrored_turn(member(member(look, "eyesLooking" + way), lower(name)));
            };
            for (std::size_t at = 0; const auto* way : {"Up", "Down", "Left", "Right"})
                poses[side][at++] = glm::conjugate(pose("Straight")) * pose(way);
        }
        if (member(look, "eyelidType") == "2") read_eyelids(look);
    }

    /// Three numbers of shapes, as the hex digits of their bytes.
    void read_eyelids(const Json& look) {
        using enum avatar::Expression::Role;
        const auto digits = text_in(member(look, "eyelidsBlendshapes"));
        const auto mesh = std::ranges::find(avatar_.meshes, text_in(member(member(look, "eyelidsSkinnedMesh"), "node")),
                                            [&](const avatar::Mesh& one) { return avatar_.nodes[one.node].name; });
        for (std::size_t at = 0; mesh != avatar_.meshes.end() && at < 3 && 8 * at + 8 <= digits.size(); ++at) {
            auto shape = UINT32_MAX;
            std::from_chars(&digits[8 * at], &digits[8 * at] + 8, shape, 16);
            shape = std::byteswap(shape);
            if (shape < mesh->shapes.size())
                avatar_.expressions.push_back(
                    {mesh->shapes[shape].name, std::array{blink, look_up, look_down}[at], {{mesh->node, shape}}});
        }
    }

    avatar::Avatar& avatar_;
    const Package& package_;
    Warnings& warnings_;
};

}  // namespace

void apply_objects(avatar::Avatar& avatar, const Objects& objects, const Package& package, Warnings& warnings) {
    Dresser dresser{avatar, package, warnings};
    for (const auto& [id, object] : objects) {
        if (!object.values.empty()) dresser.apply(object);
    }
}

}  // namespace dh::unity
