#pragma once

#include "core/scene/material.hpp"
#include "platforms/source/formats/vmt.hpp"
#include "platforms/source/import/materials/pixels.hpp"

namespace dh::source {

/// A material whose texture slots count in `textures`, and not yet in a scene's list.
struct MaterialRecipe {
    scene::Material material;
    std::vector<scene::Texture> textures;
    /// The texels that span the material once, when a texture says.
    std::optional<image::Size> mapping_size;
    /// Why nothing of it is drawn.
    std::optional<std::string> hidden_because;
    /// Each of its proxies by name, and whether it plays.
    std::vector<std::pair<std::string, bool>> proxies;
    /// Of its reflection's tint, which is clamped to 1.
    float brightest_reflection = 0;
};

/// One material on its way from a VMT. The functions of this folder each fill in one aspect of it.
class MaterialDraft : public MaterialRecipe {
public:
    MaterialDraft(const std::string& name, const Vmt& source, TextureFiles& files);

    const Vmt& vmt;
    /// The textures that the aspects before have read, for others to be derived from.
    std::optional<Pixels> base;
    std::optional<Pixels> bump;
    std::optional<Pixels> glow;
    std::optional<Pixels> gloss;

    /// Render targets are the engine's own, and no files.
    [[nodiscard]] bool names_file(std::string_view key) const;
    /// It is looked for from the layers of the material's owner on, so that a game's pallet does not come to depend on
    /// a map's copy. Nothing when the key names none, or after a warning.
    [[nodiscard]] std::optional<Pixels> read(std::string_view key, image::Texels texels,
                                             Holes holes = Holes::as_the_header_says);
    /// As it is written. Warns of one that cannot be read whole.
    [[nodiscard]] Vec3 raw_color(std::string_view key, Vec3 fallback = Vec3{1});
    /// Linear, from 0 to 1.
    [[nodiscard]] Vec3 color(std::string_view key, Vec3 fallback = Vec3{1});
    [[nodiscard]] float number(std::string_view key, float fallback) const;
    [[nodiscard]] scene::UvTransform transform(std::string_view key, scene::UvTransform fallback = {});

    /// `textures/<name><ending>.png`, in the pallet of its file.
    scene::TextureId add(const Pixels& pixels, std::string_view ending = {});
    /// Named by its key and its `kind`, in the material's pallet.
    scene::TextureId derive(const Pixels& pixels, std::string_view kind);
    scene::TextureId add_checker();
    /// For a material that takes something from the map: a game's pallet never points into a map's.
    void give_to_map() { material.owner.clear(); }

    /// `problem` goes on from "The material <name>".
    void warn(std::string_view code, std::string_view problem);

    [[nodiscard]] MaterialRecipe finish() &&;

private:
    scene::TextureId add_texture(const Pixels& pixels, std::string owner, std::string_view path);

    TextureFiles& files_;
    /// Those that go wherever the material ends up.
    std::vector<scene::TextureId> own_textures_;
};

}  // namespace dh::source
