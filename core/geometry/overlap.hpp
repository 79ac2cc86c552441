#pragma once

#include <span>

#include "core/geometry/math.hpp"

namespace dh::geometry {

/// Whether the convex hulls of two sets of points meet. Neither is empty, and either may be flat or a line.
[[nodiscard]] bool overlap(std::span<const Vec3> first, std::span<const Vec3> second);

}  // namespace dh::geometry
