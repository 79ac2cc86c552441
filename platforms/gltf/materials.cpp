#include "platforms/gltf/materials.hpp"

#include <map>

#include "platforms/gltf/scene_json.hpp"

namespace dh::gltf {

namespace {

constexpr int nearest = 9728;
constexpr int linear = 9729;
constexpr int nearest_mipmap_linear = 9986;
constexpr int linear_mipmap_linear = 9987;
constexpr int clamp_to_edge = 33071;
constexpr int repeat = 10497;

Json sampler_of(const scene::Texture& texture) {
    return {{"magFilter", texture.point_sampled ? nearest : linear},
            {"minFilter", texture.point_sampled ? nearest_mipmap_linear : linear_mipmap_linear},
            {"wrapS", texture.clamp_u ? clamp_to_edge : repeat},
            {"wrapT", texture.clamp_v ? clamp_to_edge : repeat}};
}

void add_textures(GlbBuilder& glb, const scene::Scene& scene, std::span<const Buffer> pngs) {
    std::map<Json, std::size_t> samplers;
    for (std::size_t id = 0; id < scene.textures.size(); ++id) {
        const auto& texture = scene.textures[id];
        const auto [sampler, is_new] = samplers.try_emplace(sampler_of(texture), samplers.size());
        if (is_new) glb.add("samplers", sampler->first);
        const auto name = without_suffix(without_prefix(texture.png.path, "textures/"), ".png");
        glb.add("textures", {{"source", glb.add_png(pngs[id], name)}, {"sampler", sampler->second}});
    }
}

std::size_t add_lightmap(GlbBuilder& glb, Bytes png) {
    // No mips, which would mix neighbouring charts.
    const auto sampler = glb.add(
        "samplers", {{"magFilter", linear}, {"minFilter", linear}, {"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}});
    return glb.add("textures", {{"source", glb.add_png(png, "lightmap")}, {"sampler", sampler}});
}

void extend(GlbBuilder& glb, Json& material, const char* extension, Json value) {
    glb.use_extension(extension);
    material["extensions"][extension] = std::move(value);
}

/// glTF blends one way only. Clear glass that does not bend light gives the others: its colour multiplies what is
/// behind it, and its emission adds.
void draw_as_glass(GlbBuilder& glb, Json& json, const scene::Material& material) {
    auto& pbr = json["pbrMetallicRoughness"];
    if (material.blend_mode == scene::BlendMode::additive) {
        json["emissiveFactor"] = vector_json(Vec3{material.tint} * material.tint.a);
        if (material.base_color) json["emissiveTexture"] = pbr["baseColorTexture"];
        pbr = {{"metallicFactor", 0}};
    }
    pbr["roughnessFactor"] = 0;
    extend(glb, json, "KHR_materials_transmission", {{"transmissionFactor", 1}});
    extend(glb, json, "KHR_materials_ior", {{"ior", 1}});
}

Json material_json(GlbBuilder& glb, const scene::Material& material) {
    Json json{{"name", material.name}, {"pbrMetallicRoughness", {{"metallicFactor", 0}}}};
    if (material.tint != Vec4{1}) json["pbrMetallicRoughness"]["baseColorFactor"] = vector_json(material.tint);
    if (material.base_color) json["pbrMetallicRoughness"]["baseColorTexture"]["index"] = *material.base_color;
    if (material.normal) json["normalTexture"]["index"] = *material.normal;
    if (material.second_color) json["extras"]["secondColorTexture"]["index"] = *material.second_color;
    if (material.double_sided) json["doubleSided"] = true;

    if (material.blend_mode != scene::BlendMode::over) {
        draw_as_glass(glb, json, material);
        return json;
    }
    if (material.unlit) extend(glb, json, "KHR_materials_unlit", Json::object());
    if (material.alpha_mode == scene::AlphaMode::blend) json["alphaMode"] = "BLEND";
    if (material.alpha_mode == scene::AlphaMode::mask) {
        json["alphaMode"] = "MASK";
        json["alphaCutoff"] = short_number(material.alpha_cutoff);
    }
    return json;
}

}  // namespace

void add_materials(GlbBuilder& glb, const scene::Scene& scene, std::span<const Buffer> pngs, Bytes lightmap_png) {
    add_textures(glb, scene, pngs);
    const auto lightmap = scene.lightmap ? add_lightmap(glb, lightmap_png) : 0;
    for (const auto& material : scene.materials) {
        auto json = material_json(glb, material);
        if (scene.lightmap && !material.unlit && material.blend_mode == scene::BlendMode::over) {
            json["occlusionTexture"] = {{"index", lightmap}, {"texCoord", 1}};
            extend(glb, json, "MOZ_lightmap",
                   {{"index", lightmap},
                    {"texCoord", 1},
                    {"intensity", short_number(lightmap_white * scene.lightmap->intensity)}});
        }
        glb.add("materials", std::move(json));
    }
}

}  // namespace dh::gltf
