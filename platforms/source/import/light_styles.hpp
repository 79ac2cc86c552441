#pragma once

#include <array>
#include <span>

#include "platforms/source/formats/entities.hpp"

namespace dh::source {

/// From here on, each is of the lamps that share a name.
constexpr int first_switched_style = 32;

/// How bright each light style is as the map starts: 1 for a plain light, 0 for one that starts dark, and the mean
/// of its pattern for one that flickers.
using StyleBrightness = std::array<float, 256>;

[[nodiscard]] StyleBrightness starting_brightness(std::span<const Entity> entities);

/// Of a lamp that is on: a letter for each tenth of a second.
[[nodiscard]] std::string_view lit_pattern(const Entity& light);
[[nodiscard]] std::vector<float> brightness_steps(std::string_view pattern);

}  // namespace dh::source
