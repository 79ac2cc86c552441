#include "platforms/source/import/materials/translate.hpp"

#include <algorithm>

#include "core/scene/checker.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/import/materials/aspects.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

using scene::AlphaMode;
using scene::BlendMode;

constexpr float missing_translucent_opacity = 0.5F;
/// Hammer's default, since a material does not know its faces.
constexpr float units_per_water_texel = 0.25F;
constexpr float roughness_per_blur = 0.15F;

void draw_as_checker(scene::Material& material, const std::optional<CompiledLook>& look) {
    const bool is_known = look && glm::all(glm::greaterThanEqual(look->mean_color, Vec3{0}));
    const bool is_translucent = look && look->translucent;
    // Brighter than the mean, as the checker's dark squares take some back.
    const auto color = is_known ? glm::min(look->mean_color * 1.4F, 1.0F) : Vec3{0.5F};
    material.tint = {color, is_translucent ? missing_translucent_opacity : 1};
    material.alpha_mode = is_translucent ? AlphaMode::blend : AlphaMode::opaque;
}

MaterialRecipe stand_in(const MaterialRequest& request) {
    MaterialRecipe recipe{.textures = {scene::checker_texture()}};
    auto& material = recipe.material;
    material.name = store::safe_path(request.lookup.name);
    material.path = "missing/" + material.name;
    material.owner = recipe.textures[0].png.owner = request.asker;
    material.base_color = 0;
    draw_as_checker(material, request.look);
    return recipe;
}

MaterialRecipe invisible(MaterialDraft& draft, std::string why) {
    const auto& named = draft.material;
    MaterialRecipe recipe{.hidden_because = std::move(why)};
    recipe.material = {.owner = named.owner,
                       .path = named.path,
                       .name = named.name,
                       .unlit = true,
                       .alpha_mode = AlphaMode::blend,
                       .tint = {1, 1, 1, 0}};
    return recipe;
}

MaterialRecipe left_out(MaterialDraft& draft, std::string_view why) {
    draft.warn("effect", fmt::format("is invisible: {}", why));
    return invisible(draft, std::string{why});
}

BlendMode blend_mode_of(const Vmt& vmt) {
    using enum BlendMode;
    if (vmt.shader == "decalmodulate") return multiply_twice;
    if (vmt.shader == "modulate") return vmt.is_on("$mod2x") ? multiply_twice : multiply;
    return vmt.is_on("$additive") ? additive : over;
}

void set_surface(MaterialDraft& draft) {
    const auto& vmt = draft.vmt;
    auto& material = draft.material;
    material.tint = {draft.color("$color") * draft.color("$color2"), std::clamp(draft.number("$alpha", 1), 0.0F, 1.0F)};
    material.unlit =
        is_one_of(vmt.shader, {"unlitgeneric", "unlittwotexture", "modulate", "decalmodulate", "monitorscreen"});
    material.double_sided = vmt.is_on("$nocull");
    material.is_decal = vmt.is_on("$decal");
    material.blend_mode = blend_mode_of(vmt);
    material.uv = draft.transform("$basetexturetransform");
    if (const float scale = draft.number("$seamless_scale", 0); scale != 0 && vmt.shader != "vertexlitgeneric") {
        material.triplanar_scale = scale / meters_per_unit;
        material.uv = {};  // The shader then has no use for it.
    }

    // Unless the material asks, its texture's alpha is some mask and not its opacity.
    const bool must_blend = material.blend_mode != BlendMode::over || material.tint.a < 1;
    if (vmt.is_on("$alphatest") && !must_blend) {
        material.alpha_mode = AlphaMode::mask;
        if (const float reference = draft.number("$alphatestreference", 0); reference > 0)
            material.alpha_cutoff = std::min(reference, 1.0F);
    } else if (must_blend || vmt.is_on("$translucent") || vmt.is_on("$vertexalpha")) {
        material.alpha_mode = AlphaMode::blend;
    }

    const auto property = vmt.get("$surfaceprop");
    material.surface = surface_preset(property).value_or("");
    if (material.surface.empty() && !property.empty() &&
        !is_one_of(lower(property), {"default", "default_silent", "no_decal"}))
        draft.warn("unknownSurfaceProp", fmt::format("is made of {}, which has no preset", property));
}

/// Water and Refract use `$basetexture` and `$bumpmap` for other things than the rest do.
void set_refraction(MaterialDraft& draft) {
    auto& material = draft.material;
    material.alpha_mode = AlphaMode::blend;
    material.blend_mode = BlendMode::over;
    add_normal_map(draft, "$normalmap");
    if (draft.vmt.shader == "refract") {
        material.glass = {draft.color("$refracttint"),
                          std::clamp(draft.number("$bluramount", 0) * roughness_per_blur, 0.0F, 1.0F)};
        return;
    }
    auto& water = material.water.emplace(scene::Water{draft.color("$fogcolor", {0.1F, 0.2F, 0.25F})});
    if (const float end = draft.number("$fogend", 0); end > 0) water.fog_meters = end * meters_per_unit;
    if (const float scale = std::abs(material.normal_uv.scale.x); draft.bump && scale > 1e-6F) {
        water.meters_per_tile =
            static_cast<float>(draft.bump->file->vtf.size().width) * units_per_water_texel * meters_per_unit / scale;
    }
}

bool is_translated(std::string_view shader) {
    return is_one_of(shader,
                     {"lightmappedgeneric", "vertexlitgeneric", "worldvertextransition", "lightmapped_4wayblend",
                      "unlitgeneric", "unlittwotexture", "modulate", "decalmodulate", "lightmappedreflective"});
}

void warn_of_the_rest(MaterialDraft& draft) {
    const auto& vmt = draft.vmt;
    for (const auto* key : {"$envmapmasktransform", "$bumptransform2"}) {
        if (draft.transform(key) != scene::UvTransform{})
            draft.warn("textureTransform", fmt::format("is drawn without its {}", key));
    }
    if (vmt.is_on("$rimlight")) draft.warn("rimLight", "is drawn without its rim light");
    if (draft.names_file("$lightwarptexture")) draft.warn("lightWarp", "is lit without its $lightwarptexture");
    if (vmt.is_on("$phong") &&
        (draft.names_file("$phongwarptexture") || vmt.is_on("$phongalbedotint") || !vmt.get("$phongtint").empty()))
        draft.warn("phong", "keeps its highlights as roughness, but not their colour");
    if (vmt.shader == "lightmappedreflective")
        draft.warn("reflectiveSurface", "is a live mirror, which is not carried");
}

}  // namespace

bool is_marker(std::string_view name) {
    return name.starts_with("tools/") && !name.starts_with("tools/toolsblack");
}

bool is_marker(const MaterialLookup& lookup) {
    constexpr std::array flags{"%compilenodraw", "%compileclip", "%playerclip", "%compilenpcclip", "%compiletrigger",
                               "%compileskip",   "%compilehint", "%compilesky", "%compile2dsky",   "$no_draw"};
    const auto& vmt = lookup.vmt;
    const auto has_flag = [&](const char* flag) { return vmt && vmt->is_on(flag); };
    return is_marker(lookup.name) || (vmt && vmt->shader == "sky") || std::ranges::any_of(flags, has_flag);
}

MaterialRecipe translate_material(const MaterialRequest& request, TextureFiles& files) {
    if (!request.lookup.vmt) return stand_in(request);
    const auto& vmt = *request.lookup.vmt;
    MaterialDraft draft{request.lookup.name, vmt, files};
    if (is_marker(request.lookup)) return invisible(draft, "it is a tool's or the sky's");
    if (is_one_of(vmt.shader, {"spritecard", "sprite"})) return left_out(draft, "a particle gives it its colour");
    for (const auto& proxy : vmt.proxies) draft.proxies.emplace_back(proxy.name, false);
    set_surface(draft);

    if (is_one_of(vmt.shader, {"water", "refract"})) {
        set_refraction(draft);
        add_motion(draft);
        return std::move(draft).finish();
    }

    const bool is_effect = draft.material.blend_mode != BlendMode::over;
    if (is_effect && vmt.is_on("$vertexalpha")) return left_out(draft, "it fades by its vertices' alpha");
    const auto* base_key = vmt.shader == "eyerefract" ? "$iris" : "$basetexture";
    if (!add_base_texture(draft, base_key) && !vmt.get(base_key).empty()) {
        if (is_effect) return left_out(draft, "its texture is missing, or is drawn by the game");
        if (draft.names_file(base_key)) {
            draft.material.base_color = draft.add_checker();
            draw_as_checker(draft.material, request.look);
            if (request.look) draft.give_to_map();
        } else {
            draft.material.tint *= Vec4{0, 0, 0, 1};
            draft.warn("reflectiveSurface", "shows a picture that the game draws, so it is black");
        }
    }
    if (is_translated(vmt.shader)) {
        add_normal_map(draft, "$bumpmap");
        add_layers(draft);
        add_shine(draft);
    } else {
        draft.warn("unsupportedShader",
                   fmt::format("has the shader {}, of which only the base texture is carried", vmt.shader));
    }
    add_motion(draft);
    warn_of_the_rest(draft);
    return std::move(draft).finish();
}

}  // namespace dh::source
