#pragma once

#include "protocol/options/import.hpp"

namespace dh::source {

/// The longest side that a texture may keep in an import from the game with this id, or 0 for any.
[[nodiscard]] std::size_t texture_size_cap(const protocol::ImportOptions& options, std::string_view origin_game);

}  // namespace dh::source
