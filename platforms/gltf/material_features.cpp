#include "platforms/gltf/material_features.hpp"

#include <glm/trigonometric.hpp>

#include <array>

#include "core/base/json.hpp"
#include "core/image/color.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::gltf {

namespace {

constexpr std::array blend_mode_names{"", "additive", "multiply", "mod2x"};
constexpr std::array layer_mode_names{"lerp", "add", "mul", "mulx2"};
constexpr std::array channel_names{"r", "g", "b"};

Json layer_json(const scene::Layer& layer, const ReferToTexture& refer) {
    Json json{{"mode", layer_mode_names[static_cast<std::size_t>(layer.mode)]}};
    if (layer.color) json["textures"]["baseColor"] = refer(*layer.color);
    if (layer.normal) json["textures"]["normal"] = refer(*layer.normal);
    add_uv_transform(json, layer.uv);
    if (layer.strength != 1) json["strength"] = short_number(layer.strength);
    if (layer.tint != Vec3{1}) json["tint"] = srgb_json(layer.tint);
    if (layer.weight_channel) json["vertexWeight"] = channel_names.at(*layer.weight_channel);
    if (layer.modulation) {
        json["blendModulate"]["texture"] = refer(*layer.modulation);
        add_uv_transform(json["blendModulate"], layer.modulation_uv);
    }
    if (const auto& by = layer.luminance) {
        json["luminanceBlend"] = {{"baseRange", vector_json(by->base_range)},
                                  {"range", vector_json(by->range)},
                                  {"ownShare", short_number(by->own_share)},
                                  {"weightRange", vector_json(by->weight_range)}};
    }
    return json;
}

Json flipbook_json(const scene::Flipbook& flipbook, const ReferToTexture& refer) {
    Json json{{"columns", flipbook.grid.width},
              {"rows", flipbook.grid.height},
              {"frames", flipbook.frames},
              {"fps", short_number(flipbook.frames_per_second)},
              {"loop", true}};
    if (flipbook.color) json["textures"]["baseColor"] = refer(*flipbook.color);
    if (flipbook.normal) json["textures"]["normal"] = refer(*flipbook.normal);
    if (flipbook.emissive) json["textures"]["emissive"] = refer(*flipbook.emissive);
    if (flipbook.metallic_roughness) json["textures"]["metallicRoughness"] = refer(*flipbook.metallic_roughness);
    return json;
}

Json reflection_json(const scene::Reflection& reflection, const ReferToTexture& refer) {
    Json json{{"tint", srgb_json(reflection.tint)},
              {"fresnel", short_number(reflection.fresnel)},
              {"contrast", short_number(reflection.contrast)},
              {"saturation", short_number(reflection.saturation)}};
    if (reflection.mask) json["mask"] = {{"from", "texture"}, {"texture", refer(*reflection.mask)}};
    if (reflection.masked_by_base_alpha) json["mask"]["from"] = "baseAlpha";
    if (reflection.light_scale) json["lightScale"] = short_number(*reflection.light_scale);
    return json;
}

/// A flat body: no swell, foam or caustics, and no mirror on its underside.
Json water_json(const scene::Water& water) {
    Json json{{"waveScale", 0},
              {"foamWidthMeters", 0},
              {"causticStrength", 0},
              {"totalInternalReflection", false},
              {"normalMix", 1},
              {"normalStrength", 5},
              {"refractionScale", 1},
              {"reflectionScale", 1},
              {"fogColor", srgb_json(water.fog_color)},
              {"transmittanceColor", srgb_json(Vec3{0.05F})}};
    if (water.fog_meters) json["atDistance"] = short_number(*water.fog_meters);
    if (water.meters_per_tile) json["normalScale"] = short_number(*water.meters_per_tile);
    return json;
}

}  // namespace

Json srgb_json(Vec3 linear) {
    const Vec3 color{image::linear_to_srgb(linear.r), image::linear_to_srgb(linear.g), image::linear_to_srgb(linear.b)};
    return vector_json(glm::round(color * 10000.0F) / 10000.0F);
}

void add_uv_transform(Json& json, const scene::UvTransform& uv) {
    if (uv.scale != Vec2{1}) json["uvScale"] = vector_json(uv.scale);
    if (uv.rotation != 0) json["uvRotation"] = short_number(glm::degrees(uv.rotation));
    if (uv.offset != Vec2{0}) json["uvOffset"] = vector_json(uv.offset);
}

Json features_json(const scene::Material& material, const ReferToTexture& refer) {
    auto json = Json::object();
    if (material.blend_mode != scene::BlendMode::over)
        json["blendMode"] = blend_mode_names[static_cast<std::size_t>(material.blend_mode)];
    if (material.is_decal) json["depthBias"] = 1;
    if (material.uv_scroll != Vec2{0}) json["uvScroll"] = vector_json(material.uv_scroll);
    if (material.triplanar_scale) json["triplanar"]["tilesPerMeter"] = short_number(*material.triplanar_scale);
    for (const auto& layer : material.layers)
        (json.contains("detail") ? json["moreLayers"].emplace_back() : json["detail"]) = layer_json(layer, refer);
    if (material.flipbook) json["flipbook"] = flipbook_json(*material.flipbook, refer);
    if (material.reflection) json["envmap"] = reflection_json(*material.reflection, refer);
    if (material.water) json["water"] = water_json(*material.water);
    if (const auto& glass = material.glass)
        json["glass"] = {{"tintColor", srgb_json(glass->tint)}, {"roughness", short_number(glass->roughness)}};
    if (!material.surface.empty()) json["surface"]["preset"] = material.surface;
    return json;
}

}  // namespace dh::gltf
