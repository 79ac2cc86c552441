#include "platforms/gltf/model_writer.hpp"

#include <glm/gtc/type_precision.hpp>

#include "core/scene/pose.hpp"
#include "platforms/gltf/primitives.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::gltf {

namespace {

scene::ModelData prepared(scene::ModelData data) {
    scene::bake_rest_pose_if_rigid(data);
    return data;
}

Json primitives_of(GlbBuilder& glb, const scene::Mesh& part, Deformation deformation) {
    Json primitives;
    for (const auto& primitive : part.primitives) primitives.push_back(add_primitive(glb, primitive, deformation));
    return primitives;
}

/// glTF's vertex colours end at 1.
std::size_t add_light(GlbBuilder& glb, std::span<const image::Rgbe> light, float intensity) {
    std::vector<glm::u16vec4> colors;
    colors.reserve(light.size());
    for (const auto value : light)
        colors.emplace_back(Vec4{glm::min(image::to_light(value) * intensity, 1.0F), 1} * 65535.0F + 0.5F);
    return glb.add_colors(colors);
}

}  // namespace

ModelWriter::ModelWriter(GlbBuilder& glb, const scene::Model& model, scene::ModelData data)
    : glb_(glb), model_(model), data_(prepared(std::move(data))), clips_(glb, data_) {}

std::optional<std::size_t> ModelWriter::add_still(const scene::Instance& instance, const Dress& dress,
                                                  float light_intensity) {
    if (!baked_ && data_.bones.size() > 1)
        scene::bake_rest_pose(baked_.emplace(scene::ModelData{data_.bones, data_.parts}));
    const auto& parts = baked_ ? baked_->parts : data_.parts;
    const auto drawn = model_.drawn_parts(instance.body);
    std::span light{instance.vertex_light};
    Json mesh;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (drawn[part] && !still_.contains(part)) still_[part] = primitives_of(glb_, parts[part], {});
        for (std::size_t index = 0; index < parts[part].primitives.size(); ++index) {
            const auto& primitive = parts[part].primitives[index];
            const auto own_light = light.first(std::min(light.size(), primitive.positions.size()));
            light = light.subspan(own_light.size());
            if (!drawn[part]) continue;
            auto& json = mesh["primitives"].emplace_back(still_[part][index]);
            if (dress(json, primitive.material) && !own_light.empty())
                json["attributes"]["COLOR_0"] = add_light(glb_, own_light, light_intensity);
        }
    }
    if (mesh.is_null()) return std::nullopt;
    mesh["name"] = model_.path;
    return glb_.add("meshes", std::move(mesh));
}

ModelWriter::Skeleton ModelWriter::add_skeleton(const scene::Clip* pose) {
    const auto& bones = data_.bones;
    if (bones.size() == 1 && data_.clips.empty()) return {};
    const auto root = glb_.add("nodes", {{"name", "skeleton"}});
    Skeleton skeleton{root, root + 1};
    Json skin{{"name", last_name(model_.path)}, {"skeleton", root}};
    for (std::size_t index = 0; index < bones.size(); ++index) {
        const auto& bone = bones[index];
        const auto stance =
            pose != nullptr ? Transform{pose->tracks[index].positions[0], pose->tracks[index].rotations[0]} : bone.rest;
        const auto node = glb_.add("nodes", node_json(bone.name, stance));
        glb_.at("nodes", bone.parent ? skeleton.first_joint + *bone.parent : root)["children"].push_back(node);
        skin["joints"].push_back(node);
    }
    if (bones.size() == 1) return skeleton;

    if (!inverse_binds_) {
        std::vector<glm::mat4> matrices;
        for (const auto& bone : bones)
            matrices.emplace_back(glm::mat4_cast(unit_rotation(bone.inverse_bind.rotation)))[3] = {
                bone.inverse_bind.position, 1};
        inverse_binds_ = glb_.add_values(matrices, "MAT4", Target::none);
    }
    skin["inverseBindMatrices"] = *inverse_binds_;
    skeleton.skin = glb_.add("skins", std::move(skin));
    return skeleton;
}

std::size_t ModelWriter::add_part(std::size_t part, const Skeleton& skeleton, const Dress& dress) {
    const auto& source = data_.parts[part];
    if (!moving_.contains(part))
        moving_[part] = primitives_of(glb_, source, {.joints = skeleton.skin.has_value(), .morphs = true});
    Json mesh;
    mesh["name"] = source.name;
    auto& primitives = mesh["primitives"] = moving_[part];
    for (std::size_t index = 0; index < source.primitives.size(); ++index)
        dress(primitives[index], source.primitives[index].material);
    if (!source.morph_names.empty()) mesh["extras"]["targetNames"] = source.morph_names;

    auto node = node_json(source.name, {});
    node["mesh"] = glb_.add("meshes", std::move(mesh));
    if (skeleton.skin) node["skin"] = *skeleton.skin;
    return glb_.add("nodes", std::move(node));
}

std::vector<std::size_t> ModelWriter::hang(std::vector<std::size_t> parts, const Skeleton& skeleton) {
    if (!skeleton.root) return parts;
    if (!skeleton.skin && !parts.empty()) glb_.at("nodes", skeleton.first_joint)["children"] = std::exchange(parts, {});
    parts.push_back(*skeleton.root);
    return parts;
}

std::vector<std::size_t> ModelWriter::add_moving(const scene::Instance& instance, const Dress& dress,
                                                 const std::string& id) {
    const auto starting = instance.starting_clip ? data_.clips.find(*instance.starting_clip) : data_.clips.end();
    const auto skeleton = add_skeleton(starting == data_.clips.end() ? nullptr : &starting->second);
    for (const auto clip : instance.clips)
        clips_.add(clip, skeleton.first_joint, {{"id", id}, {"playsAtStart", clip == instance.starting_clip}});
    const auto drawn = model_.drawn_parts(instance.body);
    std::vector<std::size_t> parts;
    for (std::size_t part = 0; part < drawn.size(); ++part) {
        if (drawn[part]) parts.push_back(add_part(part, skeleton, dress));
    }
    return hang(std::move(parts), skeleton);
}

Json ModelWriter::physics_json(const Skeleton& skeleton) {
    Json solids;
    for (const auto& solid : data_.solids) {
        std::vector<Vec3> points;
        Json json{
            {"kilograms", short_number(solid.kilograms)}, {"surface", solid.surface}, {"hullSizes", Json::array()}};
        for (const auto& hull : solid.hulls) {
            points.append_range(hull.points);
            json["hullSizes"].push_back(hull.points.size());
        }
        if (!points.empty()) json["points"] = glb_.add_values(points, "VEC3", Target::none);
        if (const auto bone = solid.bone; bone && skeleton.root) json["node"] = skeleton.first_joint + *bone;
        solids.push_back(std::move(json));
    }
    return solids;
}

std::size_t ModelWriter::add_whole(const Dress& dress) {
    const auto root = glb_.add("nodes", node_json(last_name(model_.path), {}));
    const auto skeleton = add_skeleton(nullptr);
    for (const auto& [id, clip] : data_.clips) clips_.add(id, skeleton.first_joint);

    Json extras;
    std::vector<std::size_t> defaults;
    for (const auto& group : model_.body_groups) {
        auto nodes = Json::array();
        for (const auto part : group.choices) {
            nodes.push_back(part ? Json(add_part(*part, skeleton, dress)) : Json());
            if (part && nodes.size() == 1) defaults.push_back(nodes.back());
        }
        if (nodes.size() > 1) extras["bodyGroups"].push_back({{"name", group.name}, {"nodes", std::move(nodes)}});
    }
    if (!data_.solids.empty()) extras["solids"] = physics_json(skeleton);

    const auto children = hang(std::move(defaults), skeleton);
    if (!children.empty()) glb_.at("nodes", root)["children"] = children;
    if (!extras.is_null()) glb_.at("nodes", root)["extras"] = std::move(extras);
    return root;
}

Buffer model_glb(const scene::Model& model, scene::ModelData data) {
    GlbBuilder glb;
    std::map<std::size_t, std::size_t> materials;
    const auto root = ModelWriter{glb, model, std::move(data)}.add_whole([&](Json& primitive, std::size_t slot) {
        const auto [material, is_new] = materials.try_emplace(slot, materials.size());
        if (is_new) add_slot(glb, model.slots[slot]);
        primitive["material"] = material->second;
        return true;
    });
    return std::move(glb).finish(last_name(model.path), {root}).read_all();
}

}  // namespace dh::gltf
