#include "platforms/source/import/materials/material_draft.hpp"

#include <glm/trigonometric.hpp>

#include "core/image/color.hpp"
#include "core/image/png.hpp"
#include "core/scene/checker.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/formats/values.hpp"

namespace dh::source {

MaterialDraft::MaterialDraft(const std::string& name, const Vmt& source, TextureFiles& files)
    : vmt(source), files_(files) {
    material.owner = vmt.owner;
    material.path = store::safe_path(fmt::format("{}materials/{}", vmt.asset_prefix, name));
    material.name = store::safe_path(name);
}

bool MaterialDraft::names_file(std::string_view key) const {
    return !vmt.get(key).empty() && !lower(vmt.get(key)).starts_with("_rt_");
}

std::optional<Pixels> MaterialDraft::read(std::string_view key, image::Texels texels, Holes holes) {
    const auto file = names_file(key) ? files_.find(vmt.get(key), vmt.layer) : nullptr;
    if (!file) return std::nullopt;
    if (files_.layer(file->layer).owner.empty()) give_to_map();
    std::optional<Pixels> pixels;
    auto& progress = files_.progress();
    progress.warnings().attempt("textureDecode", file->name,
                                [&] { pixels = pixels_of(file, texels, holes, progress.stop()); });
    return pixels;
}

Vec3 MaterialDraft::raw_color(std::string_view key, Vec3 fallback) {
    const auto text = vmt.get(key);
    if (!text.empty() && !is_whole_color(text))
        warn("badValue", fmt::format("has \"{}\" for {}; what can be read of it is used", text, key));
    return glm::max(to_color(text, fallback), 0.0F);
}

Vec3 MaterialDraft::color(std::string_view key, Vec3 fallback) {
    const auto value = glm::min(raw_color(key, fallback), 1.0F);
    return {image::srgb_to_linear(value.r), image::srgb_to_linear(value.g), image::srgb_to_linear(value.b)};
}

float MaterialDraft::number(std::string_view key, float fallback) const {
    return to_vector(vmt.get(key), Vec3{fallback}).x;
}

/// `center .5 .5 scale 1 1 rotate 0 translate 0 0`, of which the first three act about the centre.
scene::UvTransform MaterialDraft::transform(std::string_view key, scene::UvTransform fallback) {
    const auto text = lower(vmt.get(key));
    if (text.empty()) return fallback;
    std::size_t parts = 0;
    const auto after = [&](std::string_view word, float otherwise) {
        const auto at = text.find(word);
        if (at == std::string::npos) return Vec2{otherwise};
        ++parts;
        return Vec2{to_vector(text.substr(at + word.size()), Vec3{otherwise})};
    };
    const auto centre = after("center", 0.5F);
    const auto scale = after("scale", 1);
    const float angle = glm::radians(after("rotate", 0).x);
    const auto move = after("translate", 0);
    if (parts == 0) warn("textureTransform", fmt::format("has \"{}\" for {}, which is no transform", text, key));

    const auto pivot = centre * scale;
    const Vec2 turned{pivot.x * std::cos(angle) - pivot.y * std::sin(angle),
                      pivot.x * std::sin(angle) + pivot.y * std::cos(angle)};
    return {.scale = scale, .rotation = 0 - angle, .offset = centre - turned + move};
}

scene::TextureId MaterialDraft::add_texture(const Pixels& pixels, std::string owner, std::string_view path) {
    const auto produce = [open = pixels.open, has_alpha = pixels.has_alpha](const std::stop_token& stop) {
        auto picture = open(stop)(0);
        picture.has_alpha = has_alpha;
        return image::encode_png(picture, stop);
    };
    const auto& vtf = pixels.file->vtf;
    textures.push_back({{std::move(owner), store::safe_path(path), pixels.key, produce},
                        vtf.has(vtf::flag::point_sampled),
                        vtf.has(vtf::flag::clamp_s),
                        vtf.has(vtf::flag::clamp_t)});
    return textures.size() - 1;
}

scene::TextureId MaterialDraft::add(const Pixels& pixels, std::string_view ending) {
    const auto& layer = files_.layer(pixels.file->layer);
    // A game's pallet depends on games' alone, so it takes in what only an addon has.
    const bool is_adopted =
        files_.layer(vmt.layer).role == archive::LayerRole::game && layer.role == archive::LayerRole::addon;
    if (ending.empty()) ending = pixels.ending;
    return add_texture(pixels, is_adopted ? vmt.owner : layer.owner,
                       fmt::format("{}textures/{}{}.png", layer.asset_prefix, pixels.file->name, ending));
}

scene::TextureId MaterialDraft::derive(const Pixels& pixels, std::string_view kind) {
    const auto path = fmt::format("textures/{}.{}.{}.png", pixels.file->name, pixels.key.substr(0, 8), kind);
    return own_textures_.emplace_back(add_texture(pixels, {}, path));
}

scene::TextureId MaterialDraft::add_checker() {
    textures.push_back(scene::checker_texture());
    return own_textures_.emplace_back(textures.size() - 1);
}

void MaterialDraft::warn(std::string_view code, std::string_view problem) {
    files_.progress().warnings().add(code, material.name, "The material {} {}.", material.name, problem);
}

MaterialRecipe MaterialDraft::finish() && {
    for (const auto id : own_textures_) textures[id].png.owner = material.owner;
    return std::move(*this);
}

}  // namespace dh::source
