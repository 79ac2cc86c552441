#pragma once

#include "core/level/level.hpp"

/// What the games that descend from Quake have in common.
namespace dh::level {

[[nodiscard]] bool mentions_any(std::string_view text, std::initializer_list<std::string_view> parts);

/// By the names that the editors' tool textures have.
[[nodiscard]] Substance substance_named(std::string_view texture);

/// By the bits that Quake 2 gave a brush, and that Source kept but for lava.
[[nodiscard]] Substance substance_of_contents(std::uint32_t contents, bool is_source);

}  // namespace dh::level
