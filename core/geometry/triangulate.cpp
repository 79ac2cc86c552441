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
Outline flatten(std::span<const Vec3> polygon, std::uint32_t first_index) {
    const auto normal = area_normal(polygon);
    const auto size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    const int across = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
    const int up = 3 - axis - across;
    Outline outline;
    for (const auto& point : polygon) outline.push_back({{point[across], point[up]}, first_index++});
    return outline;
}

/// Twice the area of the triangle, positive when it turns left.
double turn(const Corner& from, const Corner& to, const Corner& point) {
    const auto side = to.at - from.at;
    const auto reach = point.at - from.at;
    return side.x * reach.y - side.y * reach.x;
}

/// `slack` is how far from a line a point may be and still count as on it.
bool is_ear(const Outline& outline, const Corner& a, const Corner& b, const Corner& c, double slack) {
    const double margin = slack * glm::distance(a.at, c.at);
    if (turn(a, b, c) <= margin) return false;
    return std::ranges::none_of(outline, [&](const Corner& other) {
        return turn(c, a, other) >= -margin && turn(a, b, other) >= -margin && turn(b, c, other) >= -margin &&
               other.at != a.at && other.at != b.at && other.at != c.at;
    });
}

}  // namespace

Vec3 area_normal(std::span<const Vec3> polygon) {
    Vec3 sum{0};
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        sum += glm::cross(polygon[corner - 1] - polygon[0], polygon[corner] - polygon[0]);
    }
    return sum;
}

void triangulate(std::span<const Vec3> polygon, std::uint32_t first_index, std::vector<std::uint32_t>& indices) {
    auto outline = flatten(polygon, first_index);
    // Corners that should be in line are off it by their rounding, which grows with their distance from the origin.
    double reach = 0;
    for (const auto& corner : outline) reach = std::max({reach, std::abs(corner.at.x), std::abs(corner.at.y)});

    // What has no ear at the first slack is a sliver, and gets a second, exact try.
    for (const double slack : {reach * 1e-6, 0.0}) {
        for (std::size_t tip = 1, misses = 0; outline.size() >= 3 && misses < outline.size();) {
            tip %= outline.size();
            const auto& before = outline[(tip + outline.size() - 1) % outline.size()];
            const auto& after = outline[(tip + 1) % outline.size()];
            if (is_ear(outline, before, outline[tip], after, slack)) {
                indices.insert(indices.end(), {before.index, outline[tip].index, after.index});
                outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(tip));
                misses = 0;
            } else {
                ++tip;
                ++misses;
            }
        }
    }
}

}  // namespace dh::geometry
