#include "platforms/source/export/materials.hpp"

#include <algorithm>
#include <bit>

#include "core/base/parallel.hpp"
#include "core/image/channels.hpp"
#include "platforms/source/formats/vtf_records.hpp"
#include "platforms/source/formats/vtf_writer.hpp"

namespace dh::source::playermodel {

namespace {

using avatar::AlphaMode;
using avatar::Shading;

enum class TextureUse : std::uint8_t { opaque, see_through, normal };

Buffer vtf_of(const avatar::Texture& texture, TextureUse use, Warnings& warnings) {
    const bool is_normal = use == TextureUse::normal;
    auto bitmap = load_or(texture, is_normal ? flat_pixel : white_pixel, warnings);
    const auto side = [](std::size_t own) { return std::clamp<std::size_t>(std::bit_ceil(own), 4, largest_texture); };
    const image::Size size{side(bitmap.size.width), side(bitmap.size.height)};
    bitmap = image::scaled(std::move(bitmap), size,
                           texture.is_point_sampled ? image::Texels::palette
                           : is_normal              ? image::Texels::normals
                                                    : image::Texels::color);
    for (auto& pixel : bitmap.pixels) {
        if (use != TextureUse::see_through) pixel.a = 255;
        // Source's green is down.
        if (is_normal) pixel.g = 255 - pixel.g;
    }
    auto picture = image::opaque_picture(bitmap);
    picture.has_alpha = std::ranges::any_of(bitmap.pixels, [](image::Rgba pixel) { return pixel.a < 255; });
    using namespace vtf::flag;
    return vtf::encode(picture, (texture.is_point_sampled ? point_sampled : 0) | (is_normal ? normal_map : 0) |
                                    (texture.wrap == image::Wrap::clamp ? clamp_s | clamp_t : 0));
}

/// The engine takes one roughness for a material.
float roughness_of(const avatar::Material& material, Warnings& warnings) {
    const auto map = load_or(material.roughness_map, white_pixel, warnings);
    std::size_t sum = 0;
    for (const auto pixel : map.pixels) sum += pixel.r;
    return std::clamp(material.roughness * static_cast<float>(sum) / static_cast<float>(255 * map.pixels.size()), 0.0F,
                      1.0F);
}

std::string vmt_of(const Look& look, const std::string& color, const std::string& normal, Warnings& warnings) {
    const auto& material = look.material;
    std::string text = material.shading == Shading::unlit ? "\"UnlitGeneric\"\n{\n" : "\"VertexLitGeneric\"\n{\n";
    const auto set = [&](std::string_view key, const auto& value) {
        text += fmt::format("\t\"{}\" \"{}\"\n", key, value);
    };
    const auto number = [](float value) { return fmt::format("{:.4g}", value < 1e-3F ? 0 : value); };
    const auto encoded = [&](int channel) {
        return number(image::linear_to_srgb(std::min(material.tint[channel], 1.0F)));
    };
    set("$basetexture", color);
    set("$model", 1);
    if (!normal.empty()) set("$bumpmap", normal);
    if (Vec3{material.tint} != Vec3{1}) set("$color2", fmt::format("[{} {} {}]", encoded(0), encoded(1), encoded(2)));
    if (material.alpha == AlphaMode::mask) {
        set("$alphatest", 1);
        set("$alphatestreference", number(std::min(material.cutoff / std::max(material.tint.a, 1e-3F), 1.0F)));
    } else if (material.alpha == AlphaMode::blend || material.is_glass) {
        set("$translucent", 1);
        const float alpha = std::min(material.tint.a, material.is_glass ? 0.3F : 1);
        if (alpha < 1) set("$alpha", number(alpha));
    }
    if (glows(material)) set("$selfillum", 1);
    if (material.is_two_sided) set("$nocull", 1);
    if (material.shading == Shading::toon) set("$halflambert", 1);
    if (const float gloss = material.shading == Shading::lit ? 1 - roughness_of(material, warnings) : 0;
        gloss > 0.02F) {
        set("$phong", 1);
        // Without a normal map the engine wants another mask, or draws no highlight.
        if (normal.empty()) set("$basemapalphaphongmask", 1);
        set("$phongboost", number(4 * gloss * gloss));
        set("$phongexponent", number(2 + 148 * gloss * gloss * gloss));
        set("$phongfresnelranges", "[0.05 0.3 1]");
    }
    if (look.blood != Piece::Blood::taken) set(look.blood == Piece::Blood::proxy ? "$no_draw" : "$nodecal", 1);
    return text + "}\n";
}

class MaterialWriter {
public:
    MaterialWriter(const std::string& folder, Warnings& warnings) : folder_(folder), warnings_(warnings) {}

    std::string add(const Look& look) {
        const auto& material = look.material;
        auto name =
            lower(names_.add(material.name + (look.blood == Piece::Blood::refused ? " nodecal" : ""), "material"));
        const auto color =
            add(material.color,
                material.alpha == AlphaMode::opaque && !glows(material) ? TextureUse::opaque : TextureUse::see_through,
                material.name);
        const auto normal = material.normal && material.shading != Shading::unlit
                                ? add(material.normal, TextureUse::normal, material.name + " normal")
                                : "";
        jobs_.emplace_back(name + ".vmt",
                           [this, &look, color, normal] { return Buffer{vmt_of(look, color, normal, warnings_)}; });
        return name;
    }

    void write(GameFiles& files, Progress& progress) const {
        std::vector<Buffer> made(jobs_.size());
        progress.expect_items(jobs_.size());
        parallel_for(jobs_.size(), [&](std::size_t index) {
            made[index] = jobs_[index].second();
            progress.item_done(jobs_[index].first);
        });
        for (std::size_t index = 0; index < made.size(); ++index)
            files[fmt::format("materials/{}/{}", folder_, jobs_[index].first)] = std::move(made[index]);
    }

private:
    /// Gives its path as a VMT names it.
    std::string add(const avatar::Texture& texture, TextureUse use, const std::string& wanted) {
        auto& name =
            textures_[{texture.name, texture.wrap, texture.is_point_sampled, texture ? use : TextureUse::opaque}];
        if (name.empty()) {
            name = lower(texture_names_.add(texture ? wanted : "white", "texture"));
            jobs_.emplace_back(name + ".vtf", [this, &texture, use] { return vtf_of(texture, use, warnings_); });
        }
        return folder_ + '/' + name;
    }

    const std::string& folder_;
    Warnings& warnings_;
    PlainNames names_;
    PlainNames texture_names_;
    std::map<std::tuple<std::string, image::Wrap, bool, TextureUse>, std::string> textures_;
    std::vector<std::pair<std::string, std::function<Buffer()>>> jobs_;
};

}  // namespace

image::Bitmap load_or(const avatar::Texture& texture, image::Rgba plain, Warnings& warnings) {
    image::Bitmap bitmap{{1, 1}, {plain}};
    if (texture) warnings.attempt("badTexture", texture.name, [&] { bitmap = texture.load(); });
    return bitmap;
}

avatar::Material with_glow_painted(avatar::Material material, Warnings& warnings) {
    if (material.shading == Shading::unlit || material.is_glass) material.emission = Vec3{0};
    if (material.emission == Vec3{0}) return material;
    const auto own = material;
    if (!own.color) material.color = own.emission_map;
    material.color.name = fmt::format("{} {} {}", own.color.name, own.emission_map.name,
                                      hash_of(bytes_of(std::array{Vec3{own.tint}, own.emission})));
    material.color.load = [own, &warnings] {
        auto color = load_or(own.color, white_pixel, warnings);
        auto glow = load_or(own.emission_map, white_pixel, warnings);
        const auto size = image::fitted(color.size.area() > glow.size.area() ? color.size : glow.size, largest_texture);
        for (auto* bitmap : {&color, &glow}) *bitmap = image::scaled(std::move(*bitmap), size, image::Texels::color);
        std::ranges::transform(
            color.pixels, glow.pixels, color.pixels.begin(), [&](image::Rgba lit, image::Rgba glowing) {
                const auto given = image::light_of(glowing) * own.emission;
                const auto whole = image::light_of(lit) * Vec3{own.tint} + given;
                return image::light_pixel(
                    whole,
                    glows(own) ? image::to_byte(image::luminance(given) / (image::luminance(whole) + 1e-6F)) : lit.a);
            });
        return color;
    };
    material.tint = {1, 1, 1, own.tint.a};
    return material;
}

std::vector<std::string> write_materials(std::span<const Look> looks, const std::string& folder, GameFiles& files,
                                         Progress& progress) {
    MaterialWriter writer{folder, progress.warnings()};
    std::vector<std::string> names;
    for (const auto& look : looks) names.push_back(writer.add(look));
    writer.write(files, progress);
    return names;
}

}  // namespace dh::source::playermodel
