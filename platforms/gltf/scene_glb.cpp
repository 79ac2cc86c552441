#include "platforms/gltf/scene_glb.hpp"

#include <fmt/ranges.h>

#include "core/base/parallel.hpp"
#include "platforms/gltf/level_parts.hpp"
#include "platforms/gltf/model_writer.hpp"
#include "platforms/gltf/primitives.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::gltf {

namespace {

Json level_node_json(const scene::Node& node) {
    auto json = node_json(node.name, {node.position, node.rotation});
    if (node.scale != 1) json["scale"] = vector_json(Vec3{node.scale});
    json["extras"]["id"] = node.id;
    return json;
}

Json instance_extras(const scene::Instance& instance, const scene::Model& model) {
    Json json;
    json["path"] = model.path;
    json["skin"] = instance.skin;
    json["static"] = instance.is_static;
    if (instance.fade) json["fade"] = fade_json(*instance.fade);
    return json;
}

}  // namespace

archive::Blob geometry_glb(const scene::Scene& scene) {
    GlbBuilder glb;
    std::map<scene::MaterialId, std::size_t> slots;
    for (const auto& mesh : scene.meshes) {
        Json json{{"name", mesh.name}};
        for (const auto& primitive : mesh.primitives) {
            const auto [slot, is_new] = slots.try_emplace(primitive.material, slots.size());
            if (is_new) add_slot(glb, scene.materials[primitive.material].name);
            json["primitives"].emplace_back(add_primitive(glb, primitive))["material"] = slot->second;
        }
        glb.add("meshes", std::move(json));
    }
    std::vector<std::size_t> nodes;
    for (const auto& node : scene.nodes) {
        if (!node.mesh || node.mesh_stands_in) continue;
        auto json = level_node_json(node);
        json["mesh"] = *node.mesh;
        const auto class_name = std::ranges::find(node.entity, "classname", &scene::EntityKeys::value_type::first);
        if (class_name != node.entity.end()) json["extras"]["entity"]["classname"] = class_name->second;
        nodes.push_back(glb.add("nodes", std::move(json)));
    }
    return std::move(glb).finish(scene.name, nodes);
}

CompleteGlb::CompleteGlb(const scene::Scene& scene, store::Cache& cache, Progress& progress)
    : scene_(scene),
      progress_(progress),
      spool_(cache),
      glb_([this](Buffer piece) { return spool_.hold(std::move(piece)); }),
      materials_(glb_, scene) {}

void CompleteGlb::add_level_meshes() {
    std::map<std::pair<scene::MeshId, std::string>, std::size_t> meshes;
    for (const auto index : roots_) {
        const auto& node = scene_.nodes[index];
        if (!node.mesh || !node.is_shown()) continue;
        const auto [mesh, is_new] = meshes.try_emplace({*node.mesh, scene::tint_suffix(node.tint)});
        if (is_new) {
            Json json{{"name", scene_.meshes[*node.mesh].name}};
            for (const auto& primitive : scene_.meshes[*node.mesh].primitives) {
                json["primitives"].emplace_back(add_primitive(glb_, primitive))["material"] =
                    materials_.index_of(primitive.material, node.tint,
                                        primitive.lightmap_uvs.empty() ? Lit::by_the_viewer : Lit::by_the_lightmap);
            }
            mesh->second = glb_.add("meshes", std::move(json));
        }
        glb_.at("nodes", index)["mesh"] = mesh->second;
    }
}

void CompleteGlb::add_instances(const scene::Model& model, scene::ModelData data, std::span<const std::size_t> nodes) {
    ModelWriter writer{glb_, model, std::move(data)};
    std::map<std::string, std::optional<std::size_t>> meshes;
    for (const auto index : nodes) {
        const auto& node = scene_.nodes[index];
        if (!node.instance) continue;
        const auto& instance = *node.instance;
        const auto dress = [&](Json& primitive, std::size_t slot) {
            const auto material = model.skins.at(instance.skin).at(slot);
            primitive["material"] = materials_.index_of(material, node.tint);
            return !scene_.materials[material].unlit;
        };
        if (!instance.clips.empty()) {
            const auto children = writer.add_moving(instance, dress, node.id);
            if (!children.empty()) glb_.at("nodes", index)["children"] = children;
            continue;
        }
        const auto look = fmt::format("{} {}{}", instance.skin, instance.body, scene::tint_suffix(node.tint));
        const auto [mesh, is_new] = meshes.try_emplace(instance.vertex_light.empty() ? look : node.id);
        if (is_new) mesh->second = writer.add_still(instance, dress, scene_.light_intensity);
        if (const auto added = mesh->second) glb_.at("nodes", index)["mesh"] = *added;
    }
}

std::size_t CompleteGlb::add_level() {
    std::map<scene::ModelId, std::vector<std::size_t>> nodes_by_model;
    for (const auto& node : scene_.nodes) {
        auto json = level_node_json(node);
        if (!node.entity.empty()) json["extras"]["entity"] = entity_json(node.entity);
        if (node.instance)
            json["extras"]["model"] = instance_extras(*node.instance, scene_.models[node.instance->model]);
        roots_.push_back(glb_.add("nodes", std::move(json)));
        if (node.instance && node.is_shown()) nodes_by_model[node.instance->model].push_back(roots_.back());
    }
    add_level_meshes();

    const std::vector placed(nodes_by_model.begin(), nodes_by_model.end());
    progress_.expect_items(placed.size());
    parallel_in_order(placed.size(), [&](std::size_t number) -> std::function<void()> {
        const auto& model = scene_.models[placed[number].first];
        auto data =
            std::make_shared<scene::ModelData>(model.load(model.used_clips, progress_.warnings(), progress_.stop()));
        return [&, data, number] {
            add_instances(model, std::move(*data), placed[number].second);
            progress_.item_done(model.path);
        };
    });
    roots_ = add_level_parts(glb_, materials_, scene_);
    return placed.size();
}

void CompleteGlb::add_model(const scene::Model& model) {
    constexpr auto variants = "KHR_materials_variants";
    const auto dress = [&](Json& primitive, std::size_t slot) {
        std::map<std::size_t, std::vector<std::size_t>> skins_by_material;
        for (const auto& [skin, materials] : model.skins)
            skins_by_material[materials_.index_of(materials.at(slot))].push_back(skin);
        primitive["material"] = materials_.index_of(model.skins.at(0).at(slot));
        if (model.skins.size() == 1) return true;
        auto& mappings = glb_.extend(primitive, variants)["mappings"];
        for (const auto& [material, skins] : skins_by_material)
            mappings.push_back({{"material", material}, {"variants", skins}});
        return true;
    };
    roots_ = {ModelWriter{glb_, model, model.load(model.used_clips, progress_.warnings(), progress_.stop())}.add_whole(
        dress)};
    if (model.skins.size() == 1) return;
    auto& names = glb_.extend(variants)["variants"];
    for (const auto& [skin, materials] : model.skins) names.push_back({{"name", fmt::format("skin{}", skin)}});
}

void CompleteGlb::add_swatch(scene::MaterialId material) {
    const scene::Primitive square{.positions = {{-0.5F, 1, 0}, {-0.5F, 0, 0}, {0.5F, 0, 0}, {0.5F, 1, 0}},
                                  .normals = std::vector(4, Vec3{0, 0, 1}),
                                  .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
                                  .indices = {0, 1, 2, 0, 2, 3}};
    Json mesh;
    mesh["primitives"].emplace_back(add_primitive(glb_, square))["material"] = materials_.index_of(material);
    roots_ = {
        glb_.add("nodes", {{"name", scene_.materials[material].name}, {"mesh", glb_.add("meshes", std::move(mesh))}})};
}

void CompleteGlb::add_images(scene::AssetMaker& maker, const std::function<void(std::string_view)>& done) {
    materials_.add_images(maker, spool_, progress_.stop(), done);
}

archive::Blob CompleteGlb::finish(std::string_view name) {
    return std::move(glb_).finish(name, roots_);
}

}  // namespace dh::gltf
