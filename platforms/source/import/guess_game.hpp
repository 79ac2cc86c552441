#pragma once

#include <span>

#include "platforms/source/formats/bsp_file.hpp"
#include "platforms/source/formats/entities.hpp"
#include "platforms/source/mount/games.hpp"

namespace dh::source {

/// The game that a map was most likely made for, from its header and its entities.
[[nodiscard]] const KnownGame& guess_game(const bsp::File& map, std::span<const Entity> entities);

}  // namespace dh::source
