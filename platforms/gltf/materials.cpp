#include "platforms/gltf/materials.hpp"

#include "core/base/parallel.hpp"
#include "core/image/png.hpp"
#include "platforms/gltf/material_features.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::gltf {

namespace {

constexpr int nearest = 9728;
constexpr int linear = 9729;
constexpr int nearest_mipmap_linear = 9986;
constexpr int linear_mipmap_linear = 9987;
constexpr int clamp_to_edge = 33071;
constexpr int repeat = 10497;

/// A sheet has no depth to fog by, so water is a coloured film.
constexpr float water_opacity = 0.8F;
constexpr float water_roughness = 0.1F;

Json sampler_of(const scene::Texture* texture) {
    // The lightmap has no mips, which would mix neighbouring charts.
    if (texture == nullptr)
        return {{"magFilter", linear}, {"minFilter", linear}, {"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}};
    return {{"magFilter", texture->point_sampled ? nearest : linear},
            {"minFilter", texture->point_sampled ? nearest_mipmap_linear : linear_mipmap_linear},
            {"wrapS", texture->clamp_u ? clamp_to_edge : repeat},
            {"wrapT", texture->clamp_v ? clamp_to_edge : repeat}};
}

std::string_view name_of(const scene::Texture* texture) {
    return texture == nullptr ? "lightmap" : without_suffix(without_prefix(texture->png.path, "textures/"), ".png");
}

scene::Material as_plain_surface(scene::Material material) {
    if (material.filter_color) material.base_color = material.filter_color;
    if (material.water) {
        material.tint *= Vec4{material.water->fog_color, water_opacity};
        material.roughness = water_roughness;
    }
    if (material.glass) material.tint *= Vec4{material.glass->tint, 1};
    return material;
}

bool is_drawn_as_glass(const scene::Material& material) {
    return material.glass || material.blend_mode != scene::BlendMode::over;
}

}  // namespace

std::size_t MaterialTable::texture_index(const scene::Texture* texture) {
    const auto [sampler, is_new_sampler] = samplers_.try_emplace(sampler_of(texture), samplers_.size());
    if (is_new_sampler) glb_.add("samplers", sampler->first);
    const auto key = texture == nullptr ? Hash{} : texture->png.key;
    const auto [image, is_new_image] = image_indices_.try_emplace(key, images_.size());
    if (is_new_image) images_.push_back(texture);
    const auto [entry, is_new] = textures_.try_emplace({key, sampler->second}, textures_.size());
    if (is_new) glb_.add("textures", {{"source", image->second}, {"sampler", sampler->second}});
    return entry->second;
}

Json MaterialTable::texture_json(scene::TextureId id, const scene::UvTransform& uv) {
    Json json;
    json["index"] = texture_index(&scene_.textures[id]);
    if (uv != scene::UvTransform{}) {
        glb_.extend(json, "KHR_texture_transform") = {{"scale", vector_json(uv.scale)},
                                                      {"rotation", short_number(uv.rotation)},
                                                      {"offset", vector_json(uv.offset)}};
    }
    return json;
}

/// glTF blends one way only. Clear glass that does not bend light gives the others: its colour multiplies what is
/// behind it, and its emission adds.
void MaterialTable::draw_as_glass(Json& json, const scene::Material& material) {
    auto& pbr = json["pbrMetallicRoughness"];
    if (material.blend_mode == scene::BlendMode::additive) {
        json["emissiveFactor"] = vector_json(Vec3{material.tint} * material.tint.a);
        if (material.base_color) json["emissiveTexture"] = pbr["baseColorTexture"];
        pbr = Json::object();
    }
    pbr["metallicFactor"] = 0;
    pbr["roughnessFactor"] = short_number(material.glass ? material.glass->roughness : 0);
    glb_.extend(json, "KHR_materials_transmission")["transmissionFactor"] = 1;
    if (!material.glass) glb_.extend(json, "KHR_materials_ior")["ior"] = 1;
}

Json MaterialTable::material_json(const scene::Material& material) {
    Json json;
    json["name"] = material.name;
    auto& pbr = json["pbrMetallicRoughness"];
    pbr["metallicFactor"] = short_number(material.metallic);
    if (material.roughness != 1) pbr["roughnessFactor"] = short_number(material.roughness);
    if (material.tint != Vec4{1}) pbr["baseColorFactor"] = vector_json(material.tint);
    if (material.base_color) pbr["baseColorTexture"] = texture_json(*material.base_color, material.uv);
    if (material.metallic_roughness)
        pbr["metallicRoughnessTexture"] = texture_json(*material.metallic_roughness, material.uv);
    if (material.normal) json["normalTexture"] = texture_json(*material.normal, material.normal_uv);
    if (material.emissive) {
        json["emissiveTexture"] = texture_json(*material.emissive, material.uv);
        const float strength = material.emissive_strength();
        json["emissiveFactor"] = vector_json(material.emissive_color / strength);
        if (strength > 1)
            glb_.extend(json, "KHR_materials_emissive_strength")["emissiveStrength"] = short_number(strength);
    }
    if (material.double_sided) json["doubleSided"] = true;
    auto features = features_json(material, [&](scene::TextureId id) { return texture_json(id, {}); });
    if (!features.empty()) json["extras"]["dh"] = std::move(features);

    if (is_drawn_as_glass(material)) {
        draw_as_glass(json, material);
        return json;
    }
    if (material.unlit) glb_.extend(json, "KHR_materials_unlit");
    if (material.alpha_mode == scene::AlphaMode::blend) json["alphaMode"] = "BLEND";
    if (material.alpha_mode == scene::AlphaMode::mask) {
        json["alphaMode"] = "MASK";
        json["alphaCutoff"] = short_number(material.alpha_cutoff);
    }
    return json;
}

std::size_t MaterialTable::index_of(scene::MaterialId id, scene::Tint tint, Lit lit) {
    if (!scene_.lightmap || scene_.materials[id].unlit || is_drawn_as_glass(scene_.materials[id]))
        lit = Lit::by_the_viewer;
    const auto [entry, is_new] = materials_.try_emplace({id, scene::tint_suffix(tint), lit});
    if (!is_new) return entry->second;

    const auto material = as_plain_surface(scene::tinted(scene_.materials[id], tint));
    auto json = material_json(material);
    if (lit == Lit::by_the_lightmap) {
        auto& light = glb_.extend(json, "MOZ_lightmap") =
            json["occlusionTexture"] = {{"index", texture_index(nullptr)}, {"texCoord", 1}};
        light["intensity"] = short_number(lightmap_white * scene_.light_intensity);
    } else if (material.occlusion) {
        json["occlusionTexture"] = texture_json(*material.occlusion, material.normal_uv);
    }
    return entry->second = glb_.add("materials", std::move(json));
}

std::size_t MaterialTable::index_of_unlit(const scene::Texture& picture) {
    auto json = material_json({.name = picture.png.path, .unlit = true});
    json["pbrMetallicRoughness"]["baseColorTexture"]["index"] = texture_index(&picture);
    return glb_.add("materials", std::move(json));
}

void MaterialTable::add_images(scene::AssetMaker& maker, store::Spool& spool, const std::stop_token& stop,
                               const std::function<void(std::string_view)>& done) {
    std::vector<archive::Blob> pngs(images_.size());
    parallel_for(images_.size(), [&](std::size_t index) {
        const auto* texture = images_[index];
        const bool is_lightmap = texture == nullptr && scene_.lightmap;
        pngs[index] =
            spool.hold(is_lightmap ? image::encode_png(image::clamped(scene_.lightmap->atlas, lightmap_white), stop)
                                   : maker.png_of(*texture));
        done(name_of(texture));
    });
    for (std::size_t index = 0; index < images_.size(); ++index)
        glb_.add_png(std::move(pngs[index]), name_of(images_[index]));
}

}  // namespace dh::gltf
