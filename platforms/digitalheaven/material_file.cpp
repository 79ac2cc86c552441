#include "platforms/digitalheaven/material_file.hpp"

#include <array>

#include "core/base/json.hpp"
#include "platforms/gltf/material_features.hpp"

namespace dh::digitalheaven {

namespace {

constexpr std::array alpha_mode_names{"opaque", "mask", "blend"};

}  // namespace

scene::Material with_atlases_in_place(scene::Material material) {
    if (!material.flipbook) return material;
    auto& flipbook = *material.flipbook;
    if (flipbook.color) {
        material.base_color = std::exchange(flipbook.color, {});
        material.emissive = std::exchange(flipbook.emissive, {});
        material.metallic_roughness = std::exchange(flipbook.metallic_roughness, {});
    }
    if (flipbook.normal) material.normal = std::exchange(flipbook.normal, {});
    return material;
}

std::string material_path(const scene::Material& material, scene::Tint tint) {
    return material.path + scene::tint_suffix(tint) + ".dh-mat";
}

std::string material_text(const scene::Material& material, const scene::Scene& scene, PalletSet& pallets) {
    const auto refer = [&](scene::TextureId id) {
        const auto& png = scene.textures[id].png;
        return pallets.refer(material.owner, png.owner, png.path);
    };
    auto json = gltf::features_json(material, refer);
    json["$type"] = "dh.material";
    json["shader"] = material.unlit ? "unlit" : "lit";
    // Always stated, or the compiler guesses it from the texture.
    json["alphaMode"] = alpha_mode_names[static_cast<std::size_t>(material.alpha_mode)];
    if (material.alpha_mode == scene::AlphaMode::mask) json["alphaCutoff"] = short_number(material.alpha_cutoff);
    if (material.double_sided) json["renderFace"] = "both";
    json["properties"]["metallic"] = short_number(material.metallic);
    json["properties"]["roughness"] = short_number(material.roughness);

    for (const auto& [channel, slot] : {std::pair{"baseColor", material.base_color},
                                        {"normal", material.normal},
                                        {"occlusion", material.occlusion},
                                        {"emissive", material.emissive},
                                        {"metallicRoughness", material.metallic_roughness}}) {
        if (slot) json["textures"][channel] = refer(*slot);
    }
    if (material.tint != Vec4{1})
        (json["tint"] = gltf::srgb_json(material.tint)).push_back(short_number(material.tint.a));
    const float strength = material.emissive_strength();
    if (material.emissive) json["emissiveColor"] = gltf::srgb_json(material.emissive_color / strength);
    if (strength > 1) json["emissiveStrength"] = short_number(strength);
    gltf::add_uv_transform(json, material.uv);
    // Water's is in its `normalScale`.
    if (material.normal && !material.water && material.normal_uv != material.uv)
        gltf::add_uv_transform(json["normalTransform"] = Json::object(), material.normal_uv);
    return pretty_json(json);
}

std::optional<std::string> texture_settings_text(const scene::Texture& texture) {
    Json json;
    if (texture.point_sampled) json["filter"] = "point";
    // One setting serves both axes, and clamping an axis that repeats does more harm than the reverse.
    if (texture.clamp_u && texture.clamp_v) json["wrap"] = "clamp";
    return json.is_null() ? std::nullopt : std::optional{pretty_json(json)};
}

}  // namespace dh::digitalheaven
