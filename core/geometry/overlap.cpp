#include "core/geometry/overlap.hpp"

#include <boost/container/static_vector.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace dh::geometry {

namespace {

using Point = glm::dvec3;
using Simplex = boost::container::static_vector<Point, 4>;

Point farthest_along(std::span<const Vec3> points, Point direction) {
    return std::ranges::max(points, {}, [&](Vec3 point) { return glm::dot(Point{point}, direction); });
}

/// The point nearest the origin on the line or plane of two or three corners, if it lies between them.
std::optional<Point> nearest_within(const Simplex& corners) {
    const auto first = corners[0];
    const auto along = corners[1] - first;
    if (corners.size() == 2) {
        const double share = -glm::dot(first, along) / glm::dot(along, along);
        return share >= 0 && share <= 1 ? std::optional{first + along * share} : std::nullopt;
    }
    const auto normal = glm::cross(along, corners[2] - first);
    for (std::size_t side = 0; side < 3; ++side) {
        if (glm::dot(glm::cross(corners[side], corners[(side + 1) % 3]), normal) <= 0) return std::nullopt;
    }
    return normal * (glm::dot(first, normal) / glm::dot(normal, normal));
}

bool surrounds_origin(const Simplex& corners) {
    const auto volume = [&](int a, int b, int c) { return glm::dot(corners[a], glm::cross(corners[b], corners[c])); };
    const std::array parts{volume(1, 2, 3), volume(0, 3, 2), volume(0, 1, 3), volume(0, 2, 1)};
    return std::ranges::min(parts) > 0 || std::ranges::max(parts) < 0;
}

/// Keeps the corners of the part that is nearest the origin, which has the newest, and gives its nearest point.
Point reduce(Simplex& simplex) {
    Simplex best{simplex.back()};
    auto nearest = simplex.back();
    for (unsigned others = 1; others < std::min(1U << (simplex.size() - 1), 7U); ++others) {
        Simplex part{simplex.back()};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            if ((others >> corner & 1) != 0) part.push_back(simplex[corner]);
        }
        if (const auto point = nearest_within(part); point && glm::length(*point) < glm::length(nearest)) {
            nearest = *point;
            best = part;
        }
    }
    simplex = best;
    return nearest;
}

}  // namespace

/// Gilbert, Johnson and Keerthi's walk towards the origin, through the differences of their points.
bool overlap(std::span<const Vec3> first, std::span<const Vec3> second) {
    constexpr int max_steps = 64;
    constexpr double touching = 1e-7;
    Simplex simplex{Point{first[0]} - Point{second[0]}};
    auto nearest = simplex[0];
    for (int step = 0; step < max_steps && glm::length(nearest) > touching; ++step) {
        simplex.push_back(farthest_along(first, -nearest) - farthest_along(second, nearest));
        if (glm::dot(simplex.back(), nearest) > 0) return false;
        if (simplex.size() == 4 && surrounds_origin(simplex)) return true;
        nearest = reduce(simplex);
    }
    return true;
}

}  // namespace dh::geometry
