#include "platforms/digitalheaven/map_file.hpp"

#include "core/base/json.hpp"
#include "core/logic/logic_json.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/map_components.hpp"
#include "platforms/digitalheaven/material_file.hpp"
#include "platforms/digitalheaven/object_files.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::digitalheaven {

namespace {

constexpr std::size_t vertex_light_width = 4096;

class MapWriter {
public:
    MapWriter(const scene::Scene& scene, PalletSet& pallets) : scene_(scene), pallets_(pallets) {}

    std::string write() {
        const MapPaths paths{scene_.name};
        const auto intensity = short_number(scene_.light_intensity);
        Json json{{"format", map_format}, {"version", map_format_version},   {"name", scene_.name},
                  {"model", paths.model}, {"render", {{"tonemap", "none"}}}, {"materials", Json::object()}};
        for (const auto& mesh : scene_.meshes) bind(json["materials"], mesh, scene::no_tint);
        if (scene_.lightmap) json["lightmap"] = lightmap_json(*scene_.lightmap, paths);
        if (scene_.sky) json["sky"]["image"] = paths.sky;
        if (scene_.fog) json["fog"] = gltf::fog_json(*scene_.fog);
        if (const auto& backdrop = scene_.backdrop) {
            json["backdrop"] = {{"anchor", gltf::vector_json(backdrop->anchor)},
                                {"scale", short_number(backdrop->scale)}};
            if (backdrop->fog) json["backdrop"]["fog"] = gltf::fog_json(*backdrop->fog);
        }
        if (scene_.thumbnail) json["thumbnail"] = paths.thumbnail;
        if (scene_.visibility) json["visibility"] = paths.visibility;
        if (auto audio = audio_json(); !audio.empty()) json["audio"] = std::move(audio);
        json["autoCollision"] = false;
        auto& objects = json["objects"] = Json::array();
        for (const auto& node : scene_.nodes) objects.push_back(object_json(node));
        if (lit_vertices_ > 0) json["vertexLight"] = {{"image", paths.vertex_light}, {"intensity", intensity}};
        auto text = pretty_json(json);
        return text.insert(text.rfind("\n}"), ",\n  \"hullSets\": " + hulls_.text());
    }

private:
    [[nodiscard]] Json lightmap_json(const scene::Lightmap& light, const MapPaths& paths) const {
        Json json{{"origin", "imported"}, {"image", paths.lightmap},
                  {"uvSet", 1},           {"intensity", short_number(scene_.light_intensity)},
                  {"bakeSun", "mixed"},   {"bakeAmbient", true}};
        if (!light.directions.pixels.empty()) json["directions"] = paths.light_directions;
        if (!light.layers.empty()) json["layerImage"] = paths.light_layers;
        for (const auto& layer : light.layers) {
            auto charts = Json::array();
            for (const auto& [at, in_layers, size] : layer.charts)
                charts.push_back({at.x, at.y, in_layers.x, in_layers.y, size.width, size.height});
            json["layers"].push_back({{"style", layer.style},
                                      {"name", layer.name},
                                      {"brightness", short_number(layer.brightness)},
                                      {"charts", std::move(charts)}});
        }
        return json;
    }

    Json audio_json() {
        auto audio = scene_.audio;
        for (auto& [name, sound] : audio.sounds) {
            for (auto& recording : sound.recordings) {
                const auto& asset = scene_.recordings.at(recording.file);
                recording.file = pallets_.refer("", asset.owner, asset.path);
            }
        }
        return logic::audio_json(audio);
    }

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
        if (!instance.later_skins.empty()) json["skin"] = instance.skin;
        for (auto look = look_of(node, instance, scene_); const auto skin : instance.later_skins) {
            look.skin = skin;
            const auto other = object_file(look, scene_);
            json["skins"][std::to_string(skin)] = pallets_.refer("", other.owner, other.path);
        }
        json["enabled"] = node.visible;
        const auto usual = model.drawn_parts();
        const auto drawn = model.drawn_parts(instance.body);
        for (std::size_t part = 0; part < drawn.size(); ++part) {
            if (drawn[part] != usual[part]) json["children"][model.parts[part].name]["enabled"] = bool{drawn[part]};
        }
        if (!instance.reflection_probe.empty()) json["reflectionProbe"] = instance.reflection_probe;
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
        if (node.in_backdrop) json["folder"] = "backdrop";
        if (!node.parent.empty()) json["parent"] = node.parent;
        if (!node.visible) json["visible"] = false;
        if (node.is_template) json["template"] = true;
        if (node.tint != scene::no_tint)
            json["tint"] = gltf::vector_json(Vec4{node.tint.r, node.tint.g, node.tint.b, node.tint.a} / 255.0F);
        if (!node.wiring.connections.empty()) json["connections"] = logic::connections_json(node.wiring.connections);
        json["entity"] = gltf::entity_json(node.entity);
        if (node.instance) json["instance"] = instance_json(node, *node.instance);
        auto& components = json["components"] = Json::array();
        if (node.mesh && !node.mesh_stands_in) {
            components.push_back({{"$type", "dh.renderer"}, {"mesh", *node.mesh}, {"visible", node.visible}});
            if (node.tint != scene::no_tint) bind(components.back()["materials"], scene_.meshes[*node.mesh], node.tint);
        }
        add_components(components, node, scene_, hulls_, pallets_);
        return json;
    }

    const scene::Scene& scene_;
    PalletSet& pallets_;
    HullSets hulls_;
    std::size_t lit_vertices_ = 0;
};

}  // namespace

std::string map_text(const scene::Scene& scene, PalletSet& pallets) {
    return MapWriter{scene, pallets}.write();
}

std::optional<image::HdrImage> vertex_light_image(const scene::Scene& scene) {
    image::HdrImage image;
    for (const auto& node : scene.nodes) {
        if (node.instance) image.pixels.append_range(node.instance->vertex_light);
    }
    if (image.pixels.empty()) return std::nullopt;
    image.size = {vertex_light_width, (image.pixels.size() + vertex_light_width - 1) / vertex_light_width};
    image.pixels.resize(image.size.area());
    return image;
}

}  // namespace dh::digitalheaven
