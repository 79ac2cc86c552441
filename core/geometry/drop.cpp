#include "core/geometry/drop.hpp"

#include <array>

#include "core/geometry/clip.hpp"

namespace dh::geometry {

namespace {

using Triangle = std::array<Vec3, 3>;

/// Those that face up for a `side` of 1, and down for -1.
std::vector<Triangle> facing(const Hull& hull, float side) {
    std::vector<Triangle> triangles;
    for (std::size_t first = 0; first < hull.triangles.size(); first += 3) {
        const Triangle corners{hull.points[hull.triangles[first]], hull.points[hull.triangles[first + 1]],
                               hull.points[hull.triangles[first + 2]]};
        const auto normal = triangle_normal(corners[0], corners[1], corners[2]);
        if (normal.y * side > 1e-3F * glm::length(normal)) triangles.push_back(corners);
    }
    return triangles;
}

/// The least height of the underside of `upper` over the top of `lower`, where one is above the other.
std::optional<float> clearance(const Hull& upper, const Hull& lower) {
    // What merely grazes an edge slides past it.
    constexpr float grazing = 1e-4F;
    std::optional<float> least;
    const auto undersides = facing(upper, -1);
    for (const auto& top : facing(lower, 1)) {
        const auto normal = triangle_normal(top[0], top[1], top[2]);
        for (const auto& underside : undersides) {
            std::vector over(underside.begin(), underside.end());
            for (std::size_t edge = 0; edge < 3; ++edge) {
                const auto outwards = direction_or(glm::cross(top[(edge + 1) % 3] - top[edge], Vec3{0, 1, 0}), Vec3{0});
                clip(over, [&](Vec3 corner) { return glm::dot(corner - top[edge], outwards) + grazing; });
            }
            for (const auto& corner : over) {
                const float height = glm::dot(corner - top[0], normal) / normal.y;
                least = std::min(least.value_or(height), height);
            }
        }
    }
    return least;
}

}  // namespace

std::optional<float> drop_onto(const Hull& falling, const Hull& ground) {
    const auto gap = clearance(falling, ground);
    if (!gap || *gap >= 0) return gap;
    const bool is_overhead = clearance(ground, falling).value_or(0) > -1e-3F;
    return is_overhead ? std::nullopt : std::optional{0.0F};
}

}  // namespace dh::geometry
