#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/math.hpp"

namespace dh::geometry {

/// Twice the polygon's area, along the side from which it runs counter-clockwise.
[[nodiscard]] Vec3 area_normal(std::span<const Vec3> polygon);

/// Appends the triangles of a polygon that runs counter-clockwise about `normal`, wound as it is.
///
/// The polygon may be concave, or cross itself a little. A corner in the middle of a straight side stays a corner of
/// some triangle, because a neighbour meets it there and a crack would open; no triangle is without area.
void triangulate(std::span<const Vec3> polygon, Vec3 normal, std::vector<std::uint32_t>& indices);

}  // namespace dh::geometry
