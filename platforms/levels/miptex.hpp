#pragma once

#include "platforms/levels/lumps.hpp"

/// Quake's and GoldSrc's textures.
namespace dh::levels {

/// Without a palette, its own follows its smallest picture. Nothing if its pixels are elsewhere.
[[nodiscard]] std::optional<Vec3> color_of_miptex(Bytes texture, Bytes palette);

/// Takes its colour from the WADs, if they have it.
void add_wad_color(level::Material& material, const std::shared_ptr<const LumpsByName>& wads);

}  // namespace dh::levels
