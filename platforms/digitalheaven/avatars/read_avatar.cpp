#include "platforms/digitalheaven/avatars/read_avatar.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "core/avatar/edit.hpp"
#include "platforms/digitalheaven/avatars/definition.hpp"

namespace dh::digitalheaven {

namespace {

using avatar::NodeId;
using Prefer = avatar::Avatar::Prefer;

/// `dh.set-parent` and `dh.setParent` are both `setparent`.
std::string kind_of(const Json& entry) {
    auto kind = lower(without_prefix(required(entry, "$type").get<std::string>(), "dh."));
    std::erase(kind, '-');
    return kind;
}

class ObjectReader {
public:
    ObjectReader(const PalletFiles& files, const avatar::ReadModel& read_model, std::size_t& objects_read)
        : files_(files), read_model_(read_model), objects_read_(objects_read) {}

    avatar::Avatar read(const Barcode& barcode, int depth) && {
        apply(barcode, depth);
        // These come last, so that they see the hierarchy as every patch leaves it.
        avatar::within_file(barcode.text(), [&] {
            if (!rig_.is_null()) apply_rig(avatar_, rig_, armature_, files_.progress.warnings());
            for (const auto& [node, component] : springs_) apply_spring_bone(avatar_, node, component);
            if (!eyes_.is_null()) apply_eyes(avatar_, eyes_);
        });
        std::erase_if(avatar_.meshes, [&](const avatar::Mesh& mesh) {
            return std::ranges::any_of(removed_, [&](NodeId top) { return avatar_.is_within(mesh.node, top); });
        });
        return std::move(avatar_);
    }

private:
    void apply(const Barcode& file, int depth) {
        constexpr std::size_t most_objects = 4096;
        check_nesting(file, depth);
        throw_if_canceled(files_.progress.stop());
        if (++objects_read_ > most_objects)
            throw Error{Code::limit_exceeded, "The avatar is made of over {} objects.", most_objects};
        const auto json = files_.json(file);
        avatar::within_file(file.text(), [&] {
            if (has(json, "inherits")) apply(file.to(member(json, "inherits").get<std::string>()), depth + 1);
            if (has(json, "model"))
                add_piece(read_model(file.to(member(json, "model").get<std::string>())), Json::object());
            if (has(json, "rig")) rig_ = files_.flattened(file.to(member(json, "rig").get<std::string>()));
            for (const auto& patch : member(json, "patches")) apply_patch(patch, file, depth);
            for (const auto& child : member(json, "children").items()) edit_node(child.key(), child.value(), file);
            for (const auto& component : member(json, "components")) add_component(std::nullopt, component, file);
            avatar_.name = member_or(json, "name", avatar_.name);
        });
    }

    [[nodiscard]] avatar::Avatar read_model(const Barcode& model) const {
        const std::string folder{folder_part(model.path)};
        return read_model_(files_.open(model), [&](std::string_view name) {
            return files_.find({model.pallet, folder + std::string{name}});
        });
    }

    void add_piece(avatar::Avatar piece, const Json& patch) {
        if (has(patch, "as")) {
            for (auto& node : piece.nodes) node.parent = node.parent.value_or(piece.nodes.size());
            piece.nodes.push_back({member(patch, "as")});
        }
        avatar::add_piece(
            avatar_, std::move(piece),
            has(patch, "parent") ? std::optional{node_named(avatar_, member(patch, "parent"))} : std::nullopt);
    }

    void apply_patch(const Json& patch, const Barcode& file, int depth) {
        const auto kind = kind_of(patch);
        const auto path = [&] { return file.to(required(patch, "path").get<std::string>()); };
        const auto mesh = [&] { return node_named(avatar_, required(patch, "target"), Prefer::mesh); };
        const auto target = [&] { return node_named(avatar_, required(patch, "target")); };
        if (kind == "importmodel") {
            add_piece(read_model(path()), patch);
        } else if (kind == "importobject") {
            add_piece(ObjectReader{files_, read_model_, objects_read_}.read(path(), depth + 1), patch);
        } else if (kind == "setmaterial") {
            set_material(mesh(), member_or(patch, "slot", Json(0)), path());
        } else if (kind == "setrig") {
            rig_ = files_.flattened(path());
            armature_ = has(patch, "target") ? avatar_.find(member(patch, "target").get<std::string>()) : std::nullopt;
        } else if (kind == "removeobject") {
            removed_.push_back(mesh());
        } else if (kind == "setblendshape") {
            set_shape(mesh(), required(patch, "name"), required(patch, "value"));
        } else if (kind == "armaturelink") {
            const auto outfit = avatar::branch_of(avatar_, node_named(avatar_, required(patch, "source")));
            auto body = avatar::branch_of(avatar_, target());
            std::erase_if(body, [&](NodeId node) { return avatar_.is_within(node, outfit.front()); });
            if (avatar::link_armature(avatar_, outfit, body) == 0) {
                const auto& name = avatar_.nodes[outfit.front()].name;
                files_.progress.warnings().add(
                    "unknownBone", name, "No bone of {} is named as one of the body's, so it is not linked.", name);
            }
        } else if (is_one_of(kind, {"setparent", "settransform", "editnode"})) {
            edit_node(required(patch, "target"), patch, file);
        } else {
            throw Error{
                Code::avatar_unreadable,
                "{} has the patch {}, which is not known here. Remove it, or make that change in the model itself.",
                file.text(), member(patch, "$type").get<std::string>()};
        }
    }

    void edit_node(const std::string& path, const Json& edit, const Barcode& file) {
        const auto draws = [](const Json& component) { return kind_of(component) == "renderer"; };
        const bool is_of_mesh = has(edit, "enabled") || std::ranges::any_of(member(edit, "components"), draws);
        const auto node = node_named(avatar_, path, is_of_mesh ? Prefer::mesh : Prefer::bone);
        if (member(edit, "parent").is_string())
            avatar::set_parent(avatar_, node, node_named(avatar_, member(edit, "parent")));
        if (has(edit, "position") || has(edit, "rotation") || has(edit, "scale")) place_node(node, edit);
        for (auto& mesh : avatar_.meshes) {
            if (has(edit, "enabled") && avatar_.is_within(mesh.node, node)) mesh.is_shown = member(edit, "enabled");
        }
        for (const auto& component : member(edit, "components")) add_component(node, component, file);
    }

    /// In its parent's frame. What the edit leaves out stays.
    void place_node(NodeId id, const Json& edit) {
        const auto node = avatar_.nodes[id];
        const auto above = node.parent ? avatar_.nodes[*node.parent].world : avatar::Mat4{1};
        const auto local = glm::inverse(above) * node.world;
        const auto& scale = member(edit, "scale");
        const Vec4 own_scale{glm::length(local[0]), glm::length(local[1]), glm::length(local[2]), 1};
        const auto placed =
            glm::translate(avatar::Mat4{1}, Vec3{avatar::vector_in(member(edit, "position"), local[3])}) *
            glm::scale(glm::mat4_cast(has(edit, "rotation") ? rotation_in(member(edit, "rotation"))
                                                            : avatar::rotation_of(local)),
                       scale.is_number() ? Vec3{scale.get<float>()} : Vec3{avatar::vector_in(scale, own_scale)});
        avatar::move_branch(avatar_, id, above * placed * glm::inverse(node.world));
    }

    void add_component(std::optional<NodeId> node, const Json& component, const Barcode& file) {
        const auto kind = kind_of(component);
        if (has(component, "target"))
            node = node_named(avatar_, member(component, "target"), kind == "renderer" ? Prefer::mesh : Prefer::bone);
        if (kind == "eyes") {
            merge_over(eyes_, component);
        } else if (kind == "rig") {
            rig_ = has(component, "path") ? files_.flattened(file.to(member(component, "path").get<std::string>()))
                                          : component;
            armature_ = node;
        } else if (kind == "springbone" && node) {
            merge_over(springs_[*node], component);
        } else if (kind == "renderer" && node) {
            for (const auto& slot : member(component, "materials").items())
                set_material(*node, slot.key(), file.to(slot.value().get<std::string>()));
            for (const auto& shape : member(component, "blendShapes").items())
                set_shape(*node, shape.key(), shape.value());
        } else {
            files_.progress.warnings().add("unknownComponent", file.text(),
                                           "The component {} of {} has no part in a playermodel, or no target.",
                                           member(component, "$type").get<std::string>(), file.text());
        }
    }

    /// `slot` is a number, or the name of the material that the model has there.
    void set_material(NodeId node, const Json& slot, const Barcode& file) {
        const auto material = read_material(file, files_);
        const auto mesh = std::ranges::find(avatar_.meshes, node, &avatar::Mesh::node);
        bool is_set = false;
        for (std::size_t index = 0; mesh != avatar_.meshes.end() && index < mesh->parts.size(); ++index) {
            const auto name = avatar_.materials[mesh->parts[index].material].name;
            if (slot.is_string() ? !equals_ignoring_case(slot.get<std::string>(), name) : slot != index) continue;
            mesh->parts[index].material = avatar_.materials.size();
            avatar_.materials.emplace_back(material).name = name;
            is_set = true;
        }
        if (!is_set)
            files_.progress.warnings().add("unknownSlot", file.text(), "{} has no material slot {} for {}.",
                                           avatar_.nodes[node].name, compact_json(slot), file.text());
    }

    void set_shape(NodeId node, const std::string& name, float weight) {
        const auto uses = avatar_.shapes_named(name, node);
        if (uses.empty())
            files_.progress.warnings().add("unknownShape", name, "{} has no blend shape {}.", avatar_.nodes[node].name,
                                           name);
        for (const auto& use : uses)
            std::ranges::find(avatar_.meshes, node, &avatar::Mesh::node)->shapes[use.shape].weight = weight;
    }

    const PalletFiles& files_;
    const avatar::ReadModel& read_model_;
    std::size_t& objects_read_;
    avatar::Avatar avatar_;
    Json rig_;
    std::optional<NodeId> armature_;
    Json eyes_;
    std::map<NodeId, Json> springs_;
    std::vector<NodeId> removed_;
};

}  // namespace

avatar::Avatar read_avatar(const Barcode& barcode, const PalletFiles& files, const avatar::ReadModel& read_model) {
    std::size_t objects_read = 0;
    return ObjectReader{files, read_model, objects_read}.read(barcode, 0);
}

}  // namespace dh::digitalheaven
