#pragma once

#include <optional>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "core/image/picture.hpp"
#include "core/scene/material.hpp"

namespace dh::source {

enum class TextureRole : std::uint8_t {
    color,
    color_and_opacity,
    normal,
};

struct ImportedTexture {
    scene::Texture texture;
    image::Size size;
    bool is_self_shadowed_bump = false;
};

/// The recipe for a texture that a material names, from its header alone. It is looked for from the material's own
/// layer on, so that a game's pallet does not come to depend on a map's copy.
///
/// Nothing, after a warning, when it is missing or cannot be read.
[[nodiscard]] std::optional<ImportedTexture> import_texture(const archive::FileStack& files, std::string_view reference,
                                                            TextureRole role, std::size_t first_layer,
                                                            Progress& progress);

}  // namespace dh::source
