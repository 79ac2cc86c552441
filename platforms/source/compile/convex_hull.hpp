#pragma once

#include <optional>

#include "core/geometry/hull.hpp"
#include "platforms/source/compile/description.hpp"

namespace dh::source::compile {

/// With only the points that it uses. Nothing when they have no volume.
[[nodiscard]] std::optional<geometry::Hull> convex_hull(std::span<const Vec3> points);

/// Of its pieces, each with no more points than a `.phy` holds. Throws for one that is flat.
[[nodiscard]] std::vector<geometry::Hull> hulls_of(const Solid& solid);

}  // namespace dh::source::compile
