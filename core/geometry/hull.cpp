#include "core/geometry/hull.hpp"

#include <algorithm>
#include <array>

#include "core/geometry/clip.hpp"

namespace dh::geometry {

namespace {

/// In the planes' units. Doubles keep a corner true far from the origin.
constexpr double farthest = 1 << 20;
constexpr float same_corner = 0.01F;

void add_fan(Hull& hull, std::span<const std::uint16_t> corners) {
    for (std::size_t last = 2; last < corners.size(); ++last)
        hull.triangles.insert(hull.triangles.end(), {corners[0], corners[last - 1], corners[last]});
}

}  // namespace

std::vector<glm::dvec3> face_on(const Vec4& plane, std::span<const Vec4> planes) {
    const glm::dvec3 normal{plane};
    const auto across =
        glm::normalize(glm::cross(normal, std::abs(normal.z) < 0.7 ? glm::dvec3{0, 0, 1} : glm::dvec3{1, 0, 0})) *
        farthest;
    const auto along = glm::cross(normal, across);
    const auto centre = normal * (plane.w / glm::dot(normal, normal));
    std::vector face{centre - across - along, centre + across - along, centre + across + along,
                     centre - across + along};
    for (const auto& other : planes) {
        if (other == plane) continue;
        clip(face, [&](const glm::dvec3& corner) { return glm::dot(glm::dvec3{other}, corner) - other.w; });
    }
    return face;
}

Hull prism_hull(std::span<const Vec3> top, Vec3 depth) {
    const auto count = top.size();
    Hull hull{{top.begin(), top.end()}};
    hull.triangles.reserve(12 * (count - 1));
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        for (const auto corner : {a, b, c}) hull.triangles.push_back(static_cast<std::uint16_t>(corner));
    };
    for (std::size_t here = 0; here < count; ++here) {
        const auto next = (here + 1) % count;
        hull.points.push_back(top[here] + depth);
        add(here, count + here, count + next);
        add(here, count + next, next);
        if (here == 0 || next == 0) continue;
        add(0, here, next);
        add(count, count + next, count + here);
    }
    return hull;
}

Hull box_hull(const Box& box) {
    const auto& [lower, upper] = box;
    return prism_hull(std::array{Vec3{lower.x, lower.y, upper.z}, Vec3{upper.x, lower.y, upper.z}, upper,
                                 Vec3{lower.x, upper.y, upper.z}},
                      {0, 0, lower.z - upper.z});
}

std::optional<std::vector<std::vector<Vec3>>> faces_behind(std::span<const Vec4> planes) {
    std::vector<std::vector<Vec3>> faces;
    faces.reserve(planes.size());
    for (const auto& plane : planes) {
        auto& face = faces.emplace_back();
        if (Vec3{plane} == Vec3{0} || &*std::ranges::find(planes, plane) != &plane) continue;
        const auto corners = face_on(plane, planes);
        if (!std::ranges::all_of(corners, [](const auto& corner) { return glm::length(corner) < 0.95 * farthest; }))
            return std::nullopt;
        face.assign(corners.begin(), corners.end());
    }
    return faces;
}

std::optional<Hull> hull_behind(std::span<const Vec4> planes) {
    const auto faces = faces_behind(planes);
    if (!faces) return std::nullopt;
    Hull hull;
    std::vector<std::uint16_t> corners;
    for (const auto& face : *faces) {
        corners.clear();
        for (const auto point : face) {
            const auto known = std::ranges::find_if(hull.points, [&](Vec3 other) {
                return glm::dot(other - point, other - point) < same_corner * same_corner;
            });
            const auto corner = static_cast<std::uint16_t>(known - hull.points.begin());
            if (known == hull.points.end()) hull.points.push_back(point);
            if (!std::ranges::contains(corners, corner)) corners.push_back(corner);
        }
        add_fan(hull, corners);
    }
    return hull.points.size() >= 4 && volume_of(hull) > 0 ? std::optional{std::move(hull)} : std::nullopt;
}

Hull transformed(Hull hull, const Transform& transform, float scale) {
    for (auto& point : hull.points) point = transform * (point * scale);
    return hull;
}

float volume_of(const Hull& hull) {
    float sum = 0;
    for (std::size_t first = 0; first < hull.triangles.size(); first += 3) {
        const auto corner = [&](std::size_t number) {
            return hull.points[hull.triangles[first + number]] - hull.points[0];
        };
        sum += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
    }
    return sum / 6;
}

std::vector<Vec3> reduced_points(const Hull& hull, std::size_t limit) {
    if (hull.points.size() <= limit) return hull.points;
    std::vector kept{hull.points.front()};
    std::vector gaps(hull.points.size(), std::numeric_limits<float>::max());
    while (kept.size() < limit) {
        for (std::size_t index = 0; index < gaps.size(); ++index)
            gaps[index] = std::min(gaps[index], glm::distance(hull.points[index], kept.back()));
        kept.push_back(hull.points[std::ranges::max_element(gaps) - gaps.begin()]);
    }
    return kept;
}

}  // namespace dh::geometry
