#pragma once

#include <optional>
#include <string>

#include "platforms/digitalheaven/pallet_set.hpp"

namespace dh::digitalheaven {

[[nodiscard]] std::string material_path(const scene::Material& material);
/// A `.dh-mat`.
[[nodiscard]] std::string material_text(const scene::Material& material, const scene::Scene& scene, PalletSet& pallets);

/// A `.dh-tex-settings`, for a texture that is not sampled the usual way.
[[nodiscard]] std::optional<std::string> texture_settings_text(const scene::Texture& texture);

}  // namespace dh::digitalheaven
