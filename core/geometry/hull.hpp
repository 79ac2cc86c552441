#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry/box.hpp"
#include "core/geometry/transform.hpp"

namespace dh::geometry {

/// A convex solid.
struct Hull {
    std::vector<Vec3> points;
    /// Counter-clockwise from outside.
    std::vector<std::uint16_t> triangles;
};

[[nodiscard]] Hull box_hull(const Box& box);
/// Under a convex polygon that is counter-clockwise from above: `depth` leads from it to the bottom.
[[nodiscard]] Hull prism_hull(std::span<const Vec3> top, Vec3 depth);
/// The part of one of `planes` that is behind the others, counter-clockwise from its front.
[[nodiscard]] std::vector<glm::dvec3> face_on(const Vec4& plane, std::span<const Vec4> planes);
/// That part of each, or none for one that came before. Nothing when they leave a side open.
[[nodiscard]] std::optional<std::vector<std::vector<Vec3>>> faces_behind(std::span<const Vec4> planes);
/// What is behind every plane `(normal, distance)`. Nothing when that is empty, flat or open.
[[nodiscard]] std::optional<Hull> hull_behind(std::span<const Vec4> planes);

[[nodiscard]] Hull transformed(Hull hull, const Transform& transform, float scale = 1);
[[nodiscard]] float volume_of(const Hull& hull);
/// At most `limit` of its points, spread as widely as may be.
[[nodiscard]] std::vector<Vec3> reduced_points(const Hull& hull, std::size_t limit);

}  // namespace dh::geometry
