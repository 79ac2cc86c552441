#include "platforms/source/import/textures.hpp"

#include "core/archive/content_path.hpp"
#include "core/image/block_compression.hpp"
#include "core/image/png.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/formats/vtf.hpp"
#include "platforms/source/import/stage_versions.hpp"

namespace dh::source {

namespace {

Buffer produce_png(const vtf::File& file, image::PixelFormat format, TextureRole role, const std::stop_token& stop) {
    const auto pixels = file.read({}, stop);
    auto picture = image::decode(format, file.size(), pixels);
    if (role == TextureRole::normal) {
        // Source's green points down.
        picture =
            image::filtered(picture, [](image::Rgba& pixel) { pixel.g = static_cast<std::uint8_t>(255 - pixel.g); });
    }
    return image::encode_png(picture, stop);
}

/// Authors often leave the extension of the picture that they started from.
std::string_view without_picture_extension(std::string_view name) {
    for (const auto* extension : {".vtf", ".tga", ".psd", ".png", ".jpg", ".bmp", ".vmt"}) {
        if (name.ends_with(extension)) return without_suffix(name, extension);
    }
    return name;
}

}  // namespace

std::optional<ImportedTexture> import_texture(const archive::FileStack& files, std::string_view reference,
                                              TextureRole role, std::size_t first_layer, Progress& progress) {
    const auto path = archive::content_path(reference);
    if (!path) {
        progress.warnings().add("badPath", reference, "The texture {} leads out of the game's files.", reference);
        return std::nullopt;
    }
    const auto name = without_picture_extension(*path);

    std::optional<ImportedTexture> imported;
    progress.warnings().attempt("textureDecode", name, [&] {
        const auto found = files.find(fmt::format("materials/{}.vtf", name), first_layer);
        if (!found) {
            progress.warnings().add("missingTexture", name, "The texture {} is in none of the places searched.", name);
            return;
        }
        const vtf::File file{found->file, progress.stop()};
        // A graphics card sees DXT1's holes even where the header does not mention them.
        const bool has_unflagged_holes = role == TextureRole::color_and_opacity &&
                                         file.format() == image::PixelFormat::bc1_opaque &&
                                         image::has_bc1_holes(file.read({}, progress.stop()));
        const auto format = has_unflagged_holes ? image::PixelFormat::bc1 : file.format();
        const auto* ending = role == TextureRole::normal ? ".normal.png" : has_unflagged_holes ? ".cutout.png" : ".png";
        const auto& layer = files.layers()[found->layer];
        const auto& materials_layer = files.layers()[first_layer];
        // A game's pallet depends on games' alone, so it takes in what only an addon has.
        const bool is_adopted =
            materials_layer.role == archive::LayerRole::game && layer.role == archive::LayerRole::addon;
        scene::Asset png{
            .owner = is_adopted ? materials_layer.owner : layer.owner,
            .path = store::safe_path(fmt::format("{}textures/{}{}", layer.asset_prefix, name, ending)),
            .key = Hasher{}.add(stage_version::textures).add(ending).add(found->file.hash(progress.stop())).finish(),
            .produce = [file, format,
                        role](const std::stop_token& stop) { return produce_png(file, format, role, stop); },
        };
        imported = {{std::move(png), file.has(vtf::flag::point_sampled), file.has(vtf::flag::clamp_s),
                     file.has(vtf::flag::clamp_t)},
                    file.size(),
                    file.has(vtf::flag::self_shadowed_bump)};
    });
    return imported;
}

}  // namespace dh::source
