#include "core/geometry/triangulate.hpp"

#include <boost/container/small_vector.hpp>

#include <algorithm>

namespace dh::geometry {

namespace {

struct Corner {
    glm::dvec2 at;
    std::uint32_t index;
};

using Outline = boost::container::small_vector<Corner, 32>;

/// Seen along the axis that the polygon faces most, and counter-clockwise.
Outline flatten(std::span<const Vec3> polygon, Vec3 normal) {
    const auto size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    const int across = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
    const int up = 3 - axis - across;
    Outline outline;
    for (const auto& point : polygon)
        outline.push_back({{point[across], point[up]}, static_cast<std::uint32_t>(outline.size())});
    return outline;
}

/// Twice the area of the triangle, positive when it turns left.
double turn(const Corner& from, const Corner& to, const Corner& point) {
    const auto side = to.at - from.at;
    const auto reach = point.at - from.at;
    return side.x * reach.y - side.y * reach.x;
}

struct Tip {
    const Corner& before;
    const Corner& corner;
    const Corner& after;

    [[nodiscard]] double doubled_area() const { return turn(before, corner, after); }
};

Tip tip_at(const Outline& outline, std::size_t position) {
    return {outline[(position + outline.size() - 1) % outline.size()], outline[position],
            outline[(position + 1) % outline.size()]};
}

/// `slack` is how far from a line a point may be and still count as on it.
bool is_ear(const Outline& outline, const Tip& tip, double slack) {
    const double margin = slack * glm::distance(tip.before.at, tip.after.at);
    return tip.doubled_area() > margin && std::ranges::none_of(outline, [&](const Corner& other) {
               return turn(tip.after, tip.before, other) >= -margin && turn(tip.before, tip.corner, other) >= -margin &&
                      turn(tip.corner, tip.after, other) >= -margin && other.at != tip.before.at &&
                      other.at != tip.corner.at && other.at != tip.after.at;
           });
}

/// The first ear from `start` on. An outline that welding has twisted may have none, and loses its slightest corner.
std::size_t next_to_clip(const Outline& outline, std::size_t start, double slack) {
    std::size_t slightest = 0;
    for (std::size_t step = 0; step < outline.size(); ++step) {
        const auto position = (start + step) % outline.size();
        const auto tip = tip_at(outline, position);
        if (is_ear(outline, tip, slack)) return position;
        if (std::abs(tip.doubled_area()) < std::abs(tip_at(outline, slightest).doubled_area())) slightest = position;
    }
    return slightest;
}

}  // namespace

Vec3 area_normal(std::span<const Vec3> polygon) {
    Vec3 sum{0};
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        sum += glm::cross(polygon[corner - 1] - polygon[0], polygon[corner] - polygon[0]);
    }
    return sum;
}

void triangulate(std::span<const Vec3> polygon, Vec3 normal, std::vector<std::uint32_t>& indices) {
    auto outline = flatten(polygon, normal);
    // Corners that should be in line are off it by their rounding, which grows with their distance from the origin.
    double reach = 0;
    for (const auto& corner : outline) reach = std::max({reach, std::abs(corner.at.x), std::abs(corner.at.y)});

    for (std::size_t position = 1; outline.size() >= 3;) {
        position = next_to_clip(outline, position, reach * 1e-6);
        if (const auto tip = tip_at(outline, position); tip.doubled_area() > 0) {
            indices.insert(indices.end(), {tip.before.index, tip.corner.index, tip.after.index});
        }
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(position));
    }
}

}  // namespace dh::geometry
