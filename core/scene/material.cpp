#include "core/scene/material.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/image/channels.hpp"

namespace dh::scene {

float Material::emissive_strength() const {
    return std::max({1.0F, emissive_color.r, emissive_color.g, emissive_color.b});
}

bool Material::is_painted() const {
    return std::ranges::any_of(layers, [](const Layer& layer) { return layer.weight_channel.has_value(); });
}

void Material::for_each_texture(const std::function<void(TextureId&)>& visit) {
    const auto each = [&](auto&... slots) { ((slots ? visit(*slots) : void()), ...); };
    each(base_color, normal, occlusion, emissive, metallic_roughness);
    for (auto& layer : layers) each(layer.color, layer.normal, layer.modulation);
    if (flipbook) each(flipbook->color, flipbook->normal, flipbook->emissive, flipbook->metallic_roughness);
    if (reflection) each(reflection->mask);
}

std::string tint_suffix(Tint tint) {
    return tint == no_tint ? "" : fmt::format(".tint-{:02x}{:02x}{:02x}{:02x}", tint.r, tint.g, tint.b, tint.a);
}

Material tinted(Material material, Tint tint) {
    if (tint == no_tint) return material;
    material.name += tint_suffix(tint);
    material.path += tint_suffix(tint);
    material.tint *= Vec4{image::data_of(tint), image::to_unit(tint.a)};
    material.emissive_color *= image::data_of(tint);
    if (tint.a == 255) return material;
    material.alpha_mode = AlphaMode::blend;
    if (material.solid_color) material.base_color = material.solid_color;
    return material;
}

}  // namespace dh::scene
