#include "platforms/digitalheaven/map_components.hpp"

#include <fmt/compile.h>

#include "core/base/json.hpp"
#include "core/logic/logic_json.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/material_file.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::digitalheaven {

namespace {

constexpr std::size_t max_hull_corners = 255;

void append_hull(std::string& text, const geometry::Hull& hull) {
    constexpr double steps_per_meter = 1e5;
    for (char separator = '['; const auto& point : geometry::reduced_points(hull, max_hull_corners)) {
        for (const double number : {point.x, point.y, point.z}) {
            fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}{}"), std::exchange(separator, ','),
                           std::round(number * steps_per_meter) / steps_per_meter + 0.0);
        }
    }
    text += ']';
}

Json light_component(const scene::Light& light, bool is_enabled) {
    using enum scene::Light::Kind;
    Json json{{"$type", "dh.light"},
              {"type", name_of(light.kind)},
              {"color", gltf::vector_json(light.color)},
              {"intensity", short_number(light.intensity)},
              {"mode", "mixed"},
              {"enabled", is_enabled}};
    if (light.kind != sun)
        json.update({{"range", short_number(light.range)}, {"falloff", light.is_physical ? "physical" : "inherit"}});
    if (light.kind == spot)
        json.update({{"innerCone", short_number(light.inner_cone)}, {"outerCone", short_number(light.outer_cone)}});
    if (light.style) json["style"] = *light.style;
    return json;
}

}  // namespace

std::size_t HullSets::index_of(const scene::Hulls& hulls) {
    const auto [entry, is_new] = indices_.try_emplace(hulls, sets_.size());
    if (is_new) sets_.push_back(hulls);
    return entry->second;
}

std::string HullSets::text() const {
    std::string text = "[";
    for (const auto& set : sets_) {
        text += &set == sets_.data() ? "\n    [" : ",\n    [";
        for (const auto& hull : *set) {
            text += &hull == set->data() ? "\n      " : ",\n      ";
            append_hull(text, hull);
        }
        text += "\n    ]";
    }
    return text + "\n  ]";
}

void add_components(Json& components, const scene::Node& node, const scene::Scene& scene, HullSets& hulls,
                    PalletSet& pallets) {
    const auto material = [&](scene::MaterialId id, scene::Tint tint) {
        return pallets.refer("", scene.materials[id].owner, material_path(scene.materials[id], tint));
    };
    for (const auto& collider : node.colliders) {
        components.push_back(
            {{"$type", "dh.collider"}, {"kind", name_of(collider.kind)}, {"hullSet", hulls.index_of(collider.hulls)}});
        if (!collider.enabled) components.back()["enabled"] = false;
    }
    for (const auto& component : node.wiring.components) components.push_back(logic::component_json(component));
    for (const auto& water : node.water) {
        components.push_back({{"$type", "dh.boxBrush"},
                              {"center", gltf::vector_json(water.box.centre())},
                              {"size", gltf::vector_json(water.box.size())},
                              {"material", material(water.material, node.tint)}});
    }
    if (const auto& sprite = node.sprite) {
        components.push_back({{"$type", "dh.sprite"},
                              {"material", material(sprite->material, node.tint)},
                              {"size", gltf::vector_json(sprite->size)},
                              {"pivot", gltf::vector_json(sprite->pivot)},
                              {"upright", sprite->is_upright},
                              {"visible", node.visible}});
    }
    if (node.light) components.push_back(light_component(*node.light, node.visible));
    if (node.spawn) components.emplace_back(gltf::spawn_json(*node.spawn))["$type"] = "dh.spawnPoint";
    if (node.is_camera)
        components.push_back({{"$type", "dh.camera"}, {"role", "mapThumbnail"}, {"autoCapture", !scene.thumbnail}});
    if (const auto& probe = node.reflection_probe) {
        components.push_back({{"$type", "dh.reflectionProbe"},
                              {"image", MapPaths{scene.name}.reflection(node.name)},
                              {"resolution", probe->side},
                              {"projection", "none"}});
    }
    if (node.holds_probe_group)
        components.push_back(
            {{"$type", "dh.lightProbeGroup"}, {"file", MapPaths{scene.name}.probes}, {"contents", "indirect"}});
}

}  // namespace dh::digitalheaven
