#pragma once

#include "platforms/source/import/materials/material_draft.hpp"

/// The parts of a material's translation, each in a file of its name.
namespace dh::source {

/// base_color.cpp: keeps the texture as the draft's `base`, and says whether it was there.
bool add_base_texture(MaterialDraft& draft, std::string_view key);
/// Without its alpha where the material's blend never reads that.
[[nodiscard]] Pixels as_blended(const MaterialDraft& draft, const Pixels& pixels);
[[nodiscard]] Pixels premultiplied(const Pixels& pixels);
/// With its stand-ins. `derived_kind` is for pixels that are not a file's own.
void set_base_color(MaterialDraft& draft, const Pixels& pixels, std::string_view derived_kind = {});

/// normals.cpp: `$bumpmap` or its like as a normal map. Keeps it as the draft's `bump`.
void add_normal_map(MaterialDraft& draft, std::string_view key);
/// The same for a layer.
[[nodiscard]] scene::TextureSlot add_layer_normal_map(MaterialDraft& draft, std::string_view key);
/// From Source's normals, whose green points down.
[[nodiscard]] Pixels green_up(Pixels normals);

/// layers.cpp: painted layers, `$detail`, and UnlitTwoTexture's second texture.
void add_layers(MaterialDraft& draft);

/// shine.cpp: `$selfillum`, `$envmap` and `$phong`.
void add_shine(MaterialDraft& draft);

/// motion.cpp: scrolls the material as the TextureScroll of `variable` does, if there is one.
void take_scroll(MaterialDraft& draft, std::string_view variable);
[[nodiscard]] bool scrolls(const Vmt& vmt, std::string_view variable);
/// The other proxies, and a warning for those that do not play.
void add_motion(MaterialDraft& draft);

/// surface_presets.cpp: one of DigitalHeaven's for a `$surfaceprop`, or nothing for a name that is not known.
[[nodiscard]] std::optional<std::string_view> surface_preset(std::string_view surface_property);

}  // namespace dh::source
