#include "platforms/source/import/material_recipe.hpp"

#include <algorithm>
#include <array>

#include "core/image/color.hpp"
#include "core/scene/checker.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/formats/values.hpp"

namespace dh::source {

namespace {

constexpr float water_opacity = 0.8F;
constexpr float glass_opacity = 0.25F;
constexpr float missing_translucent_opacity = 0.5F;

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

Vec3 linear_color(std::string_view text, Vec3 fallback = Vec3{1}) {
    const auto color = glm::clamp(to_color(text, fallback), 0.0F, 1.0F);
    return {image::srgb_to_linear(color.r), image::srgb_to_linear(color.g), image::srgb_to_linear(color.b)};
}

void draw_as_checker(MaterialRecipe& recipe, CompiledLook look) {
    const bool is_known = glm::all(glm::greaterThanEqual(look.mean_color, Vec3{0}));
    // Brighter than the mean, as the checker's dark squares take some back.
    const auto color = is_known ? glm::min(look.mean_color * 1.4F, 1.0F) : Vec3{0.5F};
    recipe.base_color = scene::checker_texture();
    recipe.material.tint = {color, look.translucent ? missing_translucent_opacity : 1};
    recipe.material.alpha_mode = look.translucent ? scene::AlphaMode::blend : scene::AlphaMode::opaque;
    recipe.material.blend_mode = scene::BlendMode::over;
}

scene::BlendMode blend_mode_of(const Vmt& vmt) {
    using enum scene::BlendMode;
    if (vmt.shader == "decalmodulate") return multiply_twice;
    if (vmt.shader == "modulate") return vmt.is_on("$mod2x") ? multiply_twice : multiply;
    return vmt.is_on("$additive") ? additive : over;
}

void warn_of_broken_colors(const std::string& name, const Vmt& vmt, Warnings& warnings) {
    for (const auto* key : {"$color", "$fogcolor", "$refracttint"}) {
        if (vmt.get(key).empty() || is_whole_color(vmt.get(key))) continue;
        warnings.add("badValue", name, "The material {} has \"{}\" for {}; what can be read of it is used.", name,
                     vmt.get(key), key);
    }
}

void set_surface(scene::Material& material, const Vmt& vmt) {
    material.tint = {linear_color(vmt.get("$color")), std::clamp(to_float(vmt.get("$alpha"), 1), 0.0F, 1.0F)};
    if (vmt.shader == "water") material.tint = {linear_color(vmt.get("$fogcolor"), {0.1F, 0.2F, 0.25F}), water_opacity};
    if (vmt.shader == "refract") material.tint = {linear_color(vmt.get("$refracttint")), glass_opacity};
    material.unlit =
        is_one_of(vmt.shader, {"unlitgeneric", "unlittwotexture", "modulate", "decalmodulate", "monitorscreen"});
    material.double_sided = vmt.is_on("$nocull");
    material.blend_mode = blend_mode_of(vmt);

    // Unless the material asks, its texture's alpha is some mask and not its opacity.
    const bool must_blend = material.blend_mode != scene::BlendMode::over || material.tint.a < 1;
    if (vmt.is_on("$alphatest") && !must_blend) {
        material.alpha_mode = scene::AlphaMode::mask;
        const float reference = to_float(vmt.get("$alphatestreference"));
        if (reference > 0) material.alpha_cutoff = std::min(reference, 1.0F);
    } else if (must_blend || vmt.is_on("$translucent") || vmt.is_on("$vertexalpha")) {
        material.alpha_mode = scene::AlphaMode::blend;
    }
}

void set_textures(MaterialRecipe& recipe, const Vmt& vmt, CompiledLook look, const archive::FileStack& files,
                  Progress& progress) {
    // Render targets are the engine's own.
    const auto names_file = [&](std::string_view key) {
        return !vmt.get(key).empty() && !lower(vmt.get(key)).starts_with("_rt_");
    };
    const auto texture = [&](std::string_view key, TextureRole role) {
        return names_file(key) ? import_texture(files, vmt.get(key), role, vmt.layer, progress) : std::nullopt;
    };

    // These shaders use $basetexture and $bumpmap for other things.
    const bool refracts = vmt.shader == "water" || vmt.shader == "refract";
    if (!refracts && names_file("$basetexture")) {
        const bool reads_alpha = vmt.is_on("$alphatest") || vmt.is_on("$translucent");
        if (auto base = texture("$basetexture", reads_alpha ? TextureRole::color_and_opacity : TextureRole::color)) {
            recipe.base_color = std::move(base->texture);
            recipe.mapping_size = base->size;
        } else {
            draw_as_checker(recipe, look);
        }
    }
    if (auto normal = texture(refracts ? "$normalmap" : "$bumpmap", TextureRole::normal)) {
        if (vmt.is_on("$ssbump") || normal->is_self_shadowed_bump) {
            progress.warnings().add("ssbump", recipe.material.name,
                                    "The material {} has a self-shadowed bump map, which is left out.",
                                    recipe.material.name);
        } else {
            recipe.normal = std::move(normal->texture);
        }
    }
    if (vmt.shader == "worldvertextransition") {
        if (auto second = texture("$basetexture2", TextureRole::color))
            recipe.second_color = std::move(second->texture);
    }
}

}  // namespace

bool is_marker(std::string_view name) {
    return name.starts_with("tools/") && !name.starts_with("tools/toolsblack");
}

bool is_marker(const Vmt& vmt) {
    constexpr std::array flags{"%compilenodraw", "%compileclip", "%playerclip", "%compilenpcclip", "%compiletrigger",
                               "%compileskip",   "%compilehint", "%compilesky", "%compile2dsky",   "$no_draw"};
    return vmt.shader == "sky" || std::ranges::any_of(flags, [&](const char* flag) { return vmt.is_on(flag); });
}

MaterialRecipe translate_material(const MaterialLookup& lookup, CompiledLook look, const archive::FileStack& files,
                                  Progress& progress) {
    MaterialRecipe recipe;
    auto& material = recipe.material;
    material.name = store::safe_path(lookup.name);
    material.path = store::safe_path(fmt::format("{}{}/{}", lookup.vmt ? lookup.vmt->asset_prefix : "",
                                                 lookup.vmt ? "materials" : "missing", lookup.name));
    if (!lookup.vmt) {
        draw_as_checker(recipe, look);
        return recipe;
    }

    warn_of_broken_colors(material.name, *lookup.vmt, progress.warnings());
    set_surface(material, *lookup.vmt);
    set_textures(recipe, *lookup.vmt, look, files, progress);
    // A game's pallet never points into a map's, so a material that would is the map's.
    const auto is_the_maps = [](const std::optional<scene::Texture>& texture) {
        return texture && texture->png.owner.empty();
    };
    if (!is_the_maps(recipe.base_color) && !is_the_maps(recipe.normal) && !is_the_maps(recipe.second_color)) {
        material.owner = lookup.vmt->owner;
    }
    return recipe;
}

}  // namespace dh::source
