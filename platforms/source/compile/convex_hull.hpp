#pragma once

#include <optional>

#include "core/geometry/hull.hpp"

namespace dh::source::compile {

/// With only the points that it uses. Nothing when they have no volume.
[[nodiscard]] std::optional<geometry::Hull> convex_hull(std::span<const Vec3> points);

}  // namespace dh::source::compile
