#include <algorithm>

#include "core/image/channels.hpp"
#include "platforms/source/import/materials/aspects.hpp"

namespace dh::source {

namespace {

using image::Rgba;
using image::Texels;
using image::to_unit;

/// Chosen by eye: a full reflection is nearly a mirror, and half a metal.
constexpr float smoothness_gain = 1;
constexpr float min_roughness = 0.08F;
constexpr float metallic_gain = 0.5F;
constexpr float default_phong_exponent = 5;

void add_glow(MaterialDraft& draft) {
    auto& material = draft.material;
    if (!draft.vmt.is_on("$selfillum") || !draft.base || material.unlit) return;
    const auto& base = *draft.base;
    if (const auto mask = draft.read("$selfillummask", Texels::data)) {
        draft.glow = mixed(base, *mask, "selfillum", [](Rgba color, Rgba share) {
            return image::light_pixel(image::light_of(color) * image::data_of(share));
        });
    } else if (base.has_alpha) {
        draft.glow = opaque(base, "selfillum",
                            [](Rgba color) { return image::light_pixel(image::light_of(color) * to_unit(color.a)); });
    } else {
        return;  // As in the game, where a texture without alpha has nothing that glows.
    }
    material.emissive = draft.derive(*draft.glow, "selfillum");
    // Past white it is a strength, and no longer a colour with a gamma.
    const auto tint = draft.raw_color("$selfillumtint");
    material.emissive_color =
        glm::mix(draft.color("$selfillumtint"), tint, glm::greaterThan(tint, Vec3{1})) * Vec3{material.tint};
}

/// Roughness and metallic: as a texture, or else the same everywhere.
struct Gloss {
    Rgba everywhere{255, 255, 0, 255};
    std::optional<Pixels> map;
};

Rgba gloss_pixel(float roughness, float metallic = 0) {
    return image::data_pixel({1, std::max(roughness, min_roughness), metallic});
}

Rgba glossier(Rgba first, Rgba second) {
    return {255, std::min(first.g, second.g), std::max(first.b, second.b), 255};
}

Gloss glossier_of(const Gloss& first, const Gloss& second) {
    if (first.map && second.map) return {.map = mixed(*first.map, *second.map, "glossier", glossier)};
    const auto& map = first.map ? first.map : second.map;
    if (!map) return {glossier(first.everywhere, second.everywhere)};
    const auto plain = first.map ? second.everywhere : first.everywhere;
    if (plain == Gloss{}.everywhere) return {.map = map};
    return {.map = opaque(*map, fmt::format("glossier {} {}", plain.g, plain.b),
                          [plain](Rgba pixel) { return glossier(pixel, plain); })};
}

/// `gloss_at(share)` of each share in a gray `mask`.
template <class GlossAt>
Gloss masked(const std::optional<Pixels>& mask, std::string_view recipe, GlossAt gloss_at) {
    if (!mask) return {gloss_at(1.0F)};
    std::array<Rgba, 256> table{};
    for (std::size_t share = 0; share < table.size(); ++share) table[share] = gloss_at(static_cast<float>(share) / 255);
    return {.map = opaque(*mask, recipe, [table](Rgba pixel) { return table[(pixel.r + 2 * pixel.g + pixel.b) / 4]; })};
}

std::optional<Pixels> alpha_as_gray(const std::optional<Pixels>& pixels, bool is_inverted = false) {
    if (!pixels || !pixels->has_alpha) return std::nullopt;
    return opaque(*pixels, is_inverted ? "inverted alpha" : "alpha", [is_inverted](Rgba pixel) {
        const auto gray = static_cast<std::uint8_t>(is_inverted ? 255 - pixel.a : pixel.a);
        return Rgba{gray, gray, gray, 255};
    });
}

/// The shaders for models, but for the one with phong, take it through a gamma curve that ends at 0.95.
Vec3 reflection_tint(MaterialDraft& draft, bool has_phong) {
    auto tint = draft.raw_color("$envmaptint");
    if (draft.vmt.shader != "unlitgeneric" && (draft.vmt.shader != "vertexlitgeneric" || has_phong)) return tint;
    for (int channel = 0; channel < 3; ++channel)
        tint[channel] = tint[channel] >= 0.95F ? 1 : std::pow(to_unit(image::to_byte(tint[channel])), 2.2F);
    return tint;
}

std::optional<Pixels> add_reflection_mask(MaterialDraft& draft, scene::Reflection& reflection) {
    if (auto mask = draft.read("$envmapmask", Texels::data)) {
        reflection.mask = draft.add(*mask);
        return mask;
    }
    if (auto mask = draft.vmt.is_on("$basealphaenvmapmask") ? alpha_as_gray(draft.base, true) : std::nullopt) {
        reflection.masked_by_base_alpha = true;
        return mask;
    }
    // A normal map's alpha does not survive DigitalHeaven's build.
    auto mask = draft.vmt.is_on("$normalmapalphaenvmapmask") ? alpha_as_gray(draft.bump) : std::nullopt;
    const auto one_channel = [](const Pixels::Frames& frames, std::size_t frame) {
        auto picture = frames(frame);
        picture.is_gray = true;
        return picture;
    };
    if (mask) reflection.mask = draft.derive(reframed(*mask, "gray", one_channel), "envmask");
    return mask;
}

Gloss add_reflection(MaterialDraft& draft) {
    const auto& vmt = draft.vmt;
    if (vmt.get("$envmap").empty()) return {};
    const bool is_models = is_one_of(vmt.shader, {"vertexlitgeneric", "unlitgeneric"});
    const bool has_phong = is_models && vmt.is_on("$phong");
    const auto tint = reflection_tint(draft, has_phong);
    if (tint == Vec3{0}) return {};

    draft.brightest_reflection = std::max({tint.r, tint.g, tint.b});
    auto& reflection = draft.material.reflection.emplace(scene::Reflection{.tint = glm::min(tint, 1.0F)});
    if (has_phong) {
        reflection.fresnel = 1 - draft.number("$envmapfresnel", 0);
    } else {
        if (!is_models) reflection.fresnel = draft.number("$fresnelreflection", 1);
        reflection.contrast = draft.number("$envmapcontrast", 0);
        reflection.saturation = draft.number("$envmapsaturation", 1);
    }
    if (!vmt.get("$envmaplightscale").empty()) reflection.light_scale = draft.number("$envmaplightscale", 0);

    const float strength = image::luminance(reflection.tint);
    const float metallic = draft.material.surface == "metal" ? metallic_gain * strength : 0;
    return masked(add_reflection_mask(draft, reflection), fmt::format("envmap {} {}", strength, metallic),
                  [=](float share) { return gloss_pixel(1 - smoothness_gain * strength * share, metallic * share); });
}

/// The roughness whose highlight is as wide as the exponent's.
float roughness_of(float exponent) {
    return std::sqrt(std::sqrt(2 / (std::max(exponent, 0.0F) + 2)));
}

Gloss add_phong(MaterialDraft& draft) {
    const auto& vmt = draft.vmt;
    if (!vmt.is_on("$phong") || draft.number("$phongboost", 1) <= 0) return {};
    // The engine draws no highlight without one of these.
    if (vmt.get("$bumpmap").empty() && vmt.get("$lightwarptexture").empty() && !vmt.is_on("$basemapalphaphongmask"))
        return {};
    const auto mask =
        alpha_as_gray(vmt.is_on("$basemapalphaphongmask") ? draft.base : draft.bump, vmt.is_on("$invertphongmask"));
    const float stated = draft.number("$phongexponent", 0);
    const auto exponents = stated > 0 ? std::nullopt : draft.read("$phongexponenttexture", Texels::data);
    if (!exponents) {
        const float roughness = roughness_of(stated > 0 ? stated : default_phong_exponent);
        return masked(mask, fmt::format("phong {}", roughness),
                      [=](float share) { return gloss_pixel(glm::mix(1.0F, roughness, share)); });
    }
    const auto gloss_at = [](Rgba exponent, Rgba share) {
        return gloss_pixel(glm::mix(1.0F, roughness_of(1 + 149 * to_unit(exponent.r)), to_unit(share.r)));
    };
    if (mask) return {.map = mixed(*exponents, *mask, "phong", gloss_at)};
    return {.map =
                opaque(*exponents, "phong", [=](Rgba exponent) { return gloss_at(exponent, {255, 255, 255, 255}); })};
}

}  // namespace

void add_shine(MaterialDraft& draft) {
    add_glow(draft);
    const auto reflected = add_reflection(draft);
    auto& material = draft.material;
    if (material.unlit) return;
    const auto gloss = glossier_of(reflected, add_phong(draft));
    draft.gloss = gloss.map;
    if (gloss.map) material.metallic_roughness = draft.derive(*gloss.map, "mr");
    material.roughness = gloss.map ? 1 : std::round(to_unit(gloss.everywhere.g) * 100) / 100;
    material.metallic = gloss.map ? 1 : std::round(to_unit(gloss.everywhere.b) * 100) / 100;
    // Without metal in the map, a viewer that drops the map must not make a mirror of it.
    if (gloss.map && (material.surface != "metal" || !material.reflection)) material.metallic = 0;
}

}  // namespace dh::source
