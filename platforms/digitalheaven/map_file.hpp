#pragma once

#include <string>

#include "platforms/digitalheaven/pallet_set.hpp"

namespace dh::digitalheaven {

/// Our own layout in DigitalHeaven's vocabulary (docs/output.md).
[[nodiscard]] std::string map_text(const scene::Scene& scene, PalletSet& pallets);

}  // namespace dh::digitalheaven
