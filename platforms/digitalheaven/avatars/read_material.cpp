#include "core/image/channels.hpp"
#include "platforms/digitalheaven/avatars/definition.hpp"
#include "platforms/digitalheaven/avatars/read_avatar.hpp"

namespace dh::digitalheaven {

namespace {

using avatar::Texture;

/// Red, green, blue and alpha, each a grey texture or a number.
image::Bitmap packed(const std::array<Texture, 4>& sources, Vec4 constants) {
    std::array<image::Bitmap, 4> channels;
    image::Size size{1, 1};
    for (int at = 0; at < 4; ++at) {
        channels[at] =
            sources[at] ? sources[at].load() : image::Bitmap{{1, 1}, {image::data_pixel(Vec3{constants[at]})}};
        size = std::max(size, channels[at].size,
                        [](image::Size one, image::Size other) { return one.area() < other.area(); });
    }
    for (auto& channel : channels) channel = image::scaled(std::move(channel), size, image::Texels::data);
    return image::render(image::painted(size, [&](std::size_t x, std::size_t y) {
        return image::Rgba{channels[0].at(x, y).r, channels[1].at(x, y).r, channels[2].at(x, y).r,
                           channels[3].at(x, y).r};
    }));
}

/// With one side given, the other keeps the proportions.
void resize(Texture& texture, Vec2 wanted) {
    texture.load = [load = std::move(texture.load), wanted,
                    texels = texture.is_point_sampled ? image::Texels::palette : image::Texels::color] {
        auto bitmap = load();
        const Vec2 own{bitmap.size.width, bitmap.size.height};
        const glm::vec<2, std::size_t> size{glm::clamp(
            wanted.x > 0 && wanted.y > 0 ? wanted : own * std::max(wanted.x / own.x, wanted.y / own.y), 1.0F, 8192.0F)};
        return image::scaled(std::move(bitmap), {size.x, size.y}, texels);
    };
}

class TextureReader {
public:
    explicit TextureReader(const PalletFiles& files) : files_(files) {}

    /// One that is missing or cannot be read is a warning, and no texture.
    [[nodiscard]] Texture read(const Json& reference, const Barcode& from) const {
        Texture texture;
        if (!reference.is_string()) return texture;
        const auto file = from.to(reference.get<std::string>());
        files_.progress.warnings().attempt("badTexture", file.text(), [&] { texture = follow(file, 0); });
        return texture;
    }

private:
    [[nodiscard]] Texture follow(Barcode file, int depth) const {
        // Each level of packing can name four more.
        check_nesting(file, 4 * depth);
        if (const auto at = file.path.rfind('@'); at != std::string::npos && at + 2 == file.path.size()) {
            const auto channel = std::string_view{"rgba"}.find(lower(file.path.back()));
            // A channel of a channel is a level too.
            const int inner = file.path.find('@') < at ? depth + 1 : depth;
            if (channel < 4) return avatar::channel_of(follow({file.pallet, file.path.substr(0, at)}, inner), channel);
        }
        const bool is_recipe = lower(file.path).ends_with(".dh-tex");
        auto settings = Json::object();
        if (const auto found =
                is_recipe ? files_.open(file) : files_.find({file.pallet, file.path + ".dh-tex-settings"}))
            settings = read_definition(*found);
        Texture texture;
        avatar::within_file(file.text(), [&] {
            texture = is_recipe ? cook(settings, file, depth) : avatar::texture_of(files_.open(file));
            if (has(settings, "filter")) texture.is_point_sampled = choice_in(settings, "filter") == "point";
            if (const auto wrap = choice_in(settings, "wrap"); !wrap.empty())
                texture.wrap = wrap == "clamp"    ? image::Wrap::clamp
                               : wrap == "mirror" ? image::Wrap::mirror
                                                  : image::Wrap::repeat;
            if (const Vec2 size = avatar::vector_in(member(settings, "size")); size != Vec2{0}) resize(texture, size);
        });
        texture.name = file.text();
        return texture;
    }

    [[nodiscard]] Texture cook(const Json& recipe, const Barcode& file, int depth) const {
        if (has(recipe, "source")) return follow(file.to(member(recipe, "source").get<std::string>()), depth + 1);
        std::array<Texture, 4> sources;
        Vec4 constants{0, 0, 0, 1};
        for (int at = 0; at < 4; ++at) {
            const auto& channel = member(required(recipe, "pack"), std::string_view{"rgba"}.substr(at, 1));
            if (channel.is_number()) constants[at] = channel;
            if (channel.is_string()) sources[at] = follow(file.to(channel.get<std::string>()), depth + 1);
        }
        return {.load = [sources, constants] { return packed(sources, constants); }};
    }

    const PalletFiles& files_;
};

/// A material that states no mode is cut out where its texture is clear.
avatar::AlphaMode alpha_mode_of(const Json& json, const avatar::Material& material, Warnings& warnings) {
    const auto stated = choice_in(json, "alphaMode");
    if (!stated.empty())
        return stated == "mask"    ? avatar::AlphaMode::mask
               : stated == "blend" ? avatar::AlphaMode::blend
                                   : avatar::AlphaMode::opaque;
    bool has_holes = false;
    if (material.color)
        warnings.attempt("badTexture", material.color.name, [&] {
            has_holes =
                std::ranges::any_of(material.color.load().pixels, [](image::Rgba pixel) { return pixel.a < 128; });
        });
    return has_holes ? avatar::AlphaMode::mask : avatar::AlphaMode::opaque;
}

}  // namespace

avatar::Material read_material(const Barcode& barcode, const PalletFiles& files) {
    avatar::Material material;
    avatar::within_file(barcode.text(), [&] {
        const auto json = files.flattened(barcode);
        const auto texture = [&](const char* channel) {
            return TextureReader{files}.read(member(member(json, "textures"), channel), barcode);
        };
        material.color = texture("baseColor");
        material.normal = texture("normal");
        material.roughness_map = texture("roughness");
        if (!material.roughness_map) material.roughness_map = avatar::channel_of(texture("metallicRoughness"), 1);
        const auto& properties = member(json, "properties");
        material.roughness = member_or(properties, "roughness", 1 - member_or(properties, "smoothness", 0.0F));
        material.tint = avatar::linear_tint(avatar::vector_in(member(json, "tint"), Vec4{1}));
        material.emission_map = texture("emissive");
        material.emission = avatar::linear_tint(
            avatar::vector_in(member(json, "emissiveColor"), Vec4{material.emission_map ? 1.0F : 0.0F}));
        material.alpha = alpha_mode_of(json, material, files.progress.warnings());
        material.cutoff = member_or(json, "alphaCutoff", material.cutoff);
        if (choice_in(json, "shader") == "unlit") material.shading = avatar::Shading::unlit;
        material.is_two_sided = choice_in(json, "renderFace") == "both";
        material.is_glass = has(json, "glass");
        const auto scale = avatar::vector_in(member(json, "uvScale"), Vec4{1});
        material.uv_u.x = scale.x;
        material.uv_v.y = scale.y;
    });
    return material;
}

}  // namespace dh::digitalheaven
