#pragma once

#include <span>
#include <string_view>

#include "platforms/source/formats/bsp_file.hpp"
#include "platforms/source/formats/entities.hpp"

namespace dh::source {

struct KnownGame {
    std::string_view alias;
    std::string_view id;  ///< Also the pallet that owns its content.
    std::string_view title;
};

/// By id or alias, or null.
[[nodiscard]] const KnownGame* find_known_game(std::string_view name);

/// The game that a map was most likely made for, from its header and its entities.
[[nodiscard]] const KnownGame& guess_game(const bsp::File& map, std::span<const Entity> entities);

}  // namespace dh::source
