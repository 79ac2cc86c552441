#include "platforms/digitalheaven/material_file.hpp"

#include <array>

#include "core/base/json.hpp"
#include "core/image/color.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::digitalheaven {

namespace {

constexpr std::array alpha_mode_names{"opaque", "mask", "blend"};
constexpr std::array blend_mode_names{"", "additive", "multiply", "mod2x"};

Json srgb_json(Vec4 linear) {
    const Vec4 color{image::linear_to_srgb(linear.r), image::linear_to_srgb(linear.g), image::linear_to_srgb(linear.b),
                     linear.a};
    return gltf::vector_json(glm::round(color * 10000.0F) / 10000.0F);
}

}  // namespace

std::string material_path(const scene::Material& material) {
    return material.path + ".dh-mat";
}

std::string material_text(const scene::Material& material, const scene::Scene& scene, PalletSet& pallets) {
    const auto refer = [&](scene::TextureId id) {
        const auto& png = scene.textures[id].png;
        return pallets.refer(material.owner, png.owner, png.path);
    };
    // The alpha mode is always stated, or the compiler guesses it from the texture.
    Json json{{"$type", "dh.material"},
              {"shader", material.unlit ? "unlit" : "lit"},
              {"alphaMode", alpha_mode_names[static_cast<std::size_t>(material.alpha_mode)]},
              {"properties", {{"metallic", 0}, {"roughness", 1}}}};
    if (material.base_color) json["textures"]["baseColor"] = refer(*material.base_color);
    if (material.normal) json["textures"]["normal"] = refer(*material.normal);
    if (material.second_color) {
        json["detail"] = {
            {"textures", {{"baseColor", refer(*material.second_color)}}}, {"mode", "lerp"}, {"vertexWeight", "r"}};
    }
    if (material.tint != Vec4{1}) json["tint"] = srgb_json(material.tint);
    if (material.alpha_mode == scene::AlphaMode::mask) json["alphaCutoff"] = short_number(material.alpha_cutoff);
    if (material.blend_mode != scene::BlendMode::over) {
        json["blendMode"] = blend_mode_names[static_cast<std::size_t>(material.blend_mode)];
    }
    if (material.double_sided) json["renderFace"] = "both";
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
