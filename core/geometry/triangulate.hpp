#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/math.hpp"

namespace dh::geometry {

/// Twice the polygon's area, along the side from which it runs counter-clockwise.
[[nodiscard]] Vec3 area_normal(std::span<const Vec3> polygon);

/// Appends a flat polygon's triangles, wound as it is, with `first_index` for its first corner.
///
/// The polygon may be concave, or cross itself a little. A corner in the middle of a straight side stays a corner of
/// some triangle, because a neighbour meets it there and a crack would open; no triangle is without area.
void triangulate(std::span<const Vec3> polygon, std::uint32_t first_index, std::vector<std::uint32_t>& indices);

}  // namespace dh::geometry
