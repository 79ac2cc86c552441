#pragma once

#include <optional>

#include "platforms/source/formats/vmt.hpp"
#include "platforms/source/import/textures.hpp"

namespace dh::source {

/// A material whose textures are not yet in a scene's list.
struct MaterialRecipe {
    scene::Material material;
    std::optional<scene::Texture> base_color;
    std::optional<scene::Texture> normal;
    std::optional<scene::Texture> second_color;
    /// The texels that span the material once, when a texture says.
    std::optional<image::Size> mapping_size;
};

/// What the map itself recorded of a material when it was compiled.
struct CompiledLook {
    Vec3 mean_color{0.5F};
    bool translucent = false;
};

/// Whether faces with this material draw nothing: the editor's markers, and the sky.
[[nodiscard]] bool is_marker(std::string_view name);
[[nodiscard]] bool is_marker(const Vmt& vmt);

/// What is missing draws as a checker in the colour that the map remembers.
[[nodiscard]] MaterialRecipe translate_material(const MaterialLookup& lookup, CompiledLook look,
                                                const archive::FileStack& files, Progress& progress);

}  // namespace dh::source
