#pragma once

#include <string_view>

#include "core/geometry/math.hpp"

/// Values as entities and materials spell them. Like the games, these read what they can and never fail.
namespace dh::source {

[[nodiscard]] float to_float(std::string_view text, float fallback = 0);
[[nodiscard]] int to_int(std::string_view text, int fallback = 0);
/// `x y z`, with or without brackets. An element that does not parse keeps its fallback.
[[nodiscard]] Vec3 to_vector(std::string_view text, Vec3 fallback = Vec3{0});
/// The same, but one number stands for all three.
[[nodiscard]] Vec3 to_factors(std::string_view text, Vec3 fallback = Vec3{1});
/// `[1 0.5 0]`, `{255 128 0}`, or one number for all three.
[[nodiscard]] Vec3 to_color(std::string_view text, Vec3 fallback = Vec3{1});

/// Whether `to_color` has nothing to guess: its brackets pair up, and it is one number or at least three.
[[nodiscard]] bool is_whole_color(std::string_view text);

}  // namespace dh::source
