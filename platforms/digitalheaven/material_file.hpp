#pragma once

#include <optional>
#include <string>

#include "platforms/digitalheaven/pallet_set.hpp"

namespace dh::digitalheaven {

/// DigitalHeaven plays a flipbook over the material's own textures, so the atlases take their places.
[[nodiscard]] scene::Material with_atlases_in_place(scene::Material material);

[[nodiscard]] std::string material_path(const scene::Material& material, scene::Tint tint = scene::no_tint);
/// A `.dh-mat`.
[[nodiscard]] std::string material_text(const scene::Material& material, const scene::Scene& scene, PalletSet& pallets);

/// A `.dh-tex-settings`, for a texture that is not sampled the usual way.
[[nodiscard]] std::optional<std::string> texture_settings_text(const scene::Texture& texture);

}  // namespace dh::digitalheaven
