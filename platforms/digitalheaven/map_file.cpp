#include "platforms/digitalheaven/map_file.hpp"

#include "core/base/json.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/material_file.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::digitalheaven {

namespace {

constexpr int format_version = 1;

Json object_json(const scene::Node& node) {
    Json json;
    json["id"] = node.id;
    json["name"] = node.name;
    json["position"] = gltf::vector_json(node.position);
    json["rotation"] = gltf::rotation_json(node.rotation);
    json["entity"] = gltf::entity_json(node.entity);
    json["components"] = Json::array();
    if (node.mesh)
        json["components"].push_back({{"$type", "dh.renderer"}, {"mesh", *node.mesh}, {"visible", node.visible}});
    return json;
}

}  // namespace

std::string map_text(const scene::Scene& scene, PalletSet& pallets) {
    const MapPaths paths{scene.name};
    Json json{{"format", "dhs.map"},  {"version", format_version},       {"name", scene.name},
              {"model", paths.model}, {"render", {{"tonemap", "none"}}}, {"materials", Json::object()}};
    for (const auto& material : scene.materials) {
        json["materials"][material.name] = pallets.refer("", material.owner, material_path(material));
    }
    if (scene.lightmap) {
        json["lightmap"] = {{"origin", "imported"},
                            {"image", paths.lightmap},
                            {"uvSet", 1},
                            {"intensity", short_number(scene.lightmap->intensity)}};
    }
    auto& objects = json["objects"] = Json::array();
    for (const auto& node : scene.nodes) objects.push_back(object_json(node));
    return pretty_json(json);
}

}  // namespace dh::digitalheaven
