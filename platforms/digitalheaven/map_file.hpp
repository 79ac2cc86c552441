#pragma once

#include <string>

#include "platforms/digitalheaven/pallet_set.hpp"

namespace dh::digitalheaven {

/// Our own layout in DigitalHeaven's vocabulary (docs/output.md).
[[nodiscard]] std::string map_text(const scene::Scene& scene, PalletSet& pallets);

/// The vertex light of every instance, one after the other, in rows. Nothing when none has any.
[[nodiscard]] std::optional<image::HdrImage> vertex_light_image(const scene::Scene& scene);

}  // namespace dh::digitalheaven
