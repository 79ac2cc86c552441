#include "platforms/gltf/scene_glb.hpp"

#include <map>

#include "core/base/parallel.hpp"
#include "core/image/png.hpp"
#include "core/scene/checker.hpp"
#include "platforms/gltf/materials.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::gltf {

namespace {

Json primitive_json(GlbBuilder& glb, const scene::Primitive& primitive) {
    Json attributes;
    attributes["POSITION"] = glb.add_positions(primitive.positions);
    attributes["NORMAL"] = glb.add_attribute(primitive.normals);
    attributes["TEXCOORD_0"] = glb.add_attribute(primitive.uvs);
    if (!primitive.lightmap_uvs.empty()) attributes["TEXCOORD_1"] = glb.add_attribute(primitive.lightmap_uvs);
    if (!primitive.blend_weights.empty()) {
        // There is no second colour set without a first, which viewers multiply by.
        Buffer white;
        Buffer weights;
        for (const auto weight : primitive.blend_weights) {
            white.put(image::Rgba{255, 255, 255, 255});
            weights.put(image::Rgba{weight, 0, 0, 255});
        }
        attributes["COLOR_0"] = glb.add_colors(std::move(white));
        attributes["COLOR_1"] = glb.add_colors(std::move(weights));
    }
    const auto indices = glb.add_indices(primitive.indices, primitive.positions.size());
    return {{"attributes", std::move(attributes)}, {"indices", indices}, {"material", primitive.material}};
}

std::size_t add_mesh(GlbBuilder& glb, const scene::Mesh& mesh) {
    Json json{{"name", mesh.name}};
    for (const auto& primitive : mesh.primitives) json["primitives"].push_back(primitive_json(glb, primitive));
    return glb.add("meshes", std::move(json));
}

Json node_json(const scene::Node& node) {
    Json json{{"name", node.name}, {"extras", {{"id", node.id}}}};
    if (node.position != Vec3{0}) json["translation"] = vector_json(node.position);
    if (node.rotation != glm::quat{1, 0, 0, 0}) json["rotation"] = rotation_json(node.rotation);
    return json;
}

Buffer finish(GlbBuilder glb, const scene::Scene& scene, const std::vector<std::size_t>& nodes) {
    Json json{{"name", scene.name}};
    if (!nodes.empty()) json["nodes"] = nodes;
    glb.add("scenes", std::move(json));
    return std::move(glb).finish();
}

}  // namespace

Buffer geometry_glb(const scene::Scene& scene) {
    GlbBuilder glb;
    for (const auto& material : scene.materials) {
        glb.add("materials", {{"name", material.name}, {"pbrMetallicRoughness", {{"metallicFactor", 0}}}});
    }
    for (const auto& mesh : scene.meshes) add_mesh(glb, mesh);
    std::vector<std::size_t> nodes;
    for (const auto& node : scene.nodes) {
        if (!node.mesh) continue;
        auto json = node_json(node);
        json["mesh"] = *node.mesh;
        const auto class_name = std::ranges::find(node.entity, "classname", &scene::EntityKeys::value_type::first);
        if (class_name != node.entity.end()) json["extras"]["entity"]["classname"] = class_name->second;
        nodes.push_back(glb.add("nodes", std::move(json)));
    }
    return finish(std::move(glb), scene, nodes);
}

EncodedTextures encode_textures(const scene::Scene& scene, Progress& progress) {
    EncodedTextures encoded{std::vector<Buffer>(scene.textures.size())};
    progress.expect_items(scene.textures.size());
    in_parallel({
        [&] {
            parallel_for(scene.textures.size(), [&](std::size_t id) {
                encoded.pngs[id] = scene::produce_or_checker(scene.textures[id], progress).png;
                progress.item_done(scene.textures[id].png.path);
            });
        },
        [&] {
            if (!scene.lightmap) return;
            encoded.lightmap_png =
                image::encode_png(image::clamped(scene.lightmap->atlas, lightmap_white), progress.stop());
        },
    });
    return encoded;
}

Buffer complete_glb(const scene::Scene& scene, const EncodedTextures& textures) {
    GlbBuilder glb;
    add_materials(glb, scene, textures.pngs, textures.lightmap_png);
    std::map<scene::MeshId, std::size_t> meshes;
    std::vector<std::size_t> nodes;
    for (const auto& node : scene.nodes) {
        auto json = node_json(node);
        if (!node.entity.empty()) json["extras"]["entity"] = entity_json(node.entity);
        if (node.mesh && node.visible) {
            const auto [mesh, is_new] = meshes.try_emplace(*node.mesh);
            if (is_new) mesh->second = add_mesh(glb, scene.meshes[*node.mesh]);
            json["mesh"] = mesh->second;
        }
        nodes.push_back(glb.add("nodes", std::move(json)));
    }
    return finish(std::move(glb), scene, nodes);
}

}  // namespace dh::gltf
