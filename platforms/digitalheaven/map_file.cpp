#include "platforms/digitalheaven/map_file.hpp"

#include "core/base/json.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/material_file.hpp"
#include "platforms/digitalheaven/object_files.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::digitalheaven {

namespace {

constexpr int format_version = 1;
constexpr std::size_t vertex_light_width = 4096;

class MapWriter {
public:
    MapWriter(const scene::Scene& scene, PalletSet& pallets) : scene_(scene), pallets_(pallets) {}

    Json write() {
        const MapPaths paths{scene_.name};
        const auto intensity = short_number(scene_.light_intensity);
        Json json{{"format", "dhs.map"},  {"version", format_version},       {"name", scene_.name},
                  {"model", paths.model}, {"render", {{"tonemap", "none"}}}, {"materials", Json::object()}};
        for (const auto& mesh : scene_.meshes) bind(json["materials"], mesh, scene::no_tint);
        if (scene_.lightmap)
            json["lightmap"] = {
                {"origin", "imported"}, {"image", paths.lightmap}, {"uvSet", 1}, {"intensity", intensity}};
        auto& objects = json["objects"] = Json::array();
        for (const auto& node : scene_.nodes) objects.push_back(object_json(node));
        if (lit_vertices_ > 0) json["vertexLight"] = {{"image", paths.vertex_light}, {"intensity", intensity}};
        return json;
    }

private:
    void bind(Json& slots, const scene::Mesh& mesh, scene::Tint tint) {
        for (const auto& primitive : mesh.primitives) {
            const auto& material = scene_.materials[primitive.material];
            if (auto& slot = slots[material.name]; slot.is_null())
                slot = pallets_.refer("", material.owner, material_path(material, tint));
        }
    }

    Json instance_json(const scene::Node& node, const scene::Instance& instance) {
        const auto& model = scene_.models[instance.model];
        const auto file = object_file(look_of(node, instance, scene_), scene_);
        Json json;
        json["object"] = pallets_.refer("", file.owner, file.path);
        json["static"] = instance.is_static;
        json["enabled"] = node.visible;
        const auto usual = model.drawn_parts();
        const auto drawn = model.drawn_parts(instance.body);
        for (std::size_t part = 0; part < drawn.size(); ++part) {
            if (drawn[part] != usual[part]) json["children"][model.parts[part].name]["enabled"] = bool{drawn[part]};
        }
        if (instance.fade) json["fade"] = gltf::fade_json(*instance.fade);
        for (const auto clip : instance.clips) json["clips"].push_back(model.clips[clip].name);
        if (instance.starting_clip) json["playsAtStart"] = model.clips[*instance.starting_clip].name;
        if (const auto count = instance.vertex_light.size(); count > 0)
            json["vertexLight"] = {{"first", std::exchange(lit_vertices_, lit_vertices_ + count)}, {"count", count}};
        return json;
    }

    Json object_json(const scene::Node& node) {
        Json json;
        json["id"] = node.id;
        json["name"] = node.name;
        json["position"] = gltf::vector_json(node.position);
        json["rotation"] = gltf::rotation_json(node.rotation);
        if (node.scale != 1) json["scale"] = short_number(node.scale);
        json["entity"] = gltf::entity_json(node.entity);
        if (node.instance) json["instance"] = instance_json(node, *node.instance);
        auto& components = json["components"] = Json::array();
        if (node.mesh) {
            components.push_back({{"$type", "dh.renderer"}, {"mesh", *node.mesh}, {"visible", node.visible}});
            if (node.tint != scene::no_tint) bind(components.back()["materials"], scene_.meshes[*node.mesh], node.tint);
        }
        return json;
    }

    const scene::Scene& scene_;
    PalletSet& pallets_;
    std::size_t lit_vertices_ = 0;
};

}  // namespace

std::string map_text(const scene::Scene& scene, PalletSet& pallets) {
    return pretty_json(MapWriter{scene, pallets}.write());
}

std::optional<image::HdrImage> vertex_light_image(const scene::Scene& scene) {
    image::HdrImage image;
    for (const auto& node : scene.nodes) {
        if (node.instance)
            image.pixels.insert(image.pixels.end(), node.instance->vertex_light.begin(),
                                node.instance->vertex_light.end());
    }
    if (image.pixels.empty()) return std::nullopt;
    image.size = {vertex_light_width, (image.pixels.size() + vertex_light_width - 1) / vertex_light_width};
    image.pixels.resize(image.size.area());
    return image;
}

}  // namespace dh::digitalheaven
