#include "platforms/source/compile/native/phy_solid.hpp"

#include <algorithm>
#include <map>

#include "platforms/source/formats/studio/linked_writer.hpp"
#include "platforms/source/formats/units.hpp"

namespace dh::source::compile {

namespace {

using geometry::Hull;
using studio::count_of;
using studio::Offset;

struct SolidHead {
    std::array<char, 4> magic{'V', 'P', 'H', 'Y'};
    std::array<std::int16_t, 2> version_and_kind{0x100, 0};
    std::int32_t size = 0;
    /// How much of its bounds' side it shows along each axis.
    Vec3 drag{1};
    std::int32_t axis_map_size = 0;
};

struct Surface {
    Vec3 centre{0};
    Vec3 inertia{0};
    float radius = 0;
    /// Under its size: by how much of the radius, in 250ths, its surface may lie inside that.
    std::uint32_t deviation_and_size = 0;
    Offset root = 0;
    std::array<std::int32_t, 2> unused{};
    std::array<char, 4> magic{'I', 'V', 'P', 'S'};
};

struct TreeNode {
    /// The left one comes next. 0 in a leaf.
    Offset right = 0;
    Offset ledge = 0;
    Vec3 centre{0};
    float radius = 0;
    /// In 250ths of the radius.
    std::array<std::uint8_t, 4> half_size{};
};

std::array<Vec3, 3> corners_of(const Hull& hull, std::size_t triangle) {
    const auto at = [&](std::size_t corner) { return hull.points[hull.triangles[3 * triangle + corner]]; };
    return {at(0), at(1), at(2)};
}

/// Twice its area, outwards.
Vec3 area_of(const Hull& hull, std::size_t triangle) {
    const auto [first, second, third] = corners_of(hull, triangle);
    return triangle_normal(first, second, third);
}

Offset add_ledge(studio::LinkedWriter& file, const Hull& hull, std::int32_t owner) {
    const auto count = count_of(hull.triangles) / 3;
    const auto start =
        file.add(std::array{16 * (1 + count), owner, (1 + count + count_of(hull.points)) << 8 | 4, count});
    // Each edge's place in words, by its two ends.
    std::map<std::pair<int, int>, int> edges;
    const auto ends_of = [&](int triangle, int edge) {
        return std::pair<int, int>{hull.triangles[3 * triangle + edge], hull.triangles[3 * triangle + (edge + 1) % 3]};
    };
    std::vector<Vec3> normals;
    for (int triangle = 0; triangle < count; ++triangle) {
        normals.push_back(direction_or(area_of(hull, triangle), Vec3{0}));
        for (int edge = 0; edge < 3; ++edge) edges[ends_of(triangle, edge)] = 4 * triangle + edge;
    }
    for (int triangle = 0; triangle < count; ++triangle) {
        const auto far_side =
            std::ranges::min_element(normals, {}, [&](Vec3 normal) { return glm::dot(normal, normals[triangle]); }) -
            normals.begin();
        file.add(static_cast<std::uint32_t>(triangle | far_side << 12));
        for (int edge = 0; edge < 3; ++edge) {
            const auto [from, to] = ends_of(triangle, edge);
            file.add(from | ((edges[{to, from}] - 4 * triangle - edge) & 0x7fff) << 16);
        }
    }
    for (const auto point : hull.points) file.add(Vec4{point, 0});
    return start;
}

struct Leaf {
    Box box;
    Offset ledge = 0;
};

/// Halves the leaves along the longest side, again and again.
Offset add_tree(studio::LinkedWriter& file, std::span<Leaf> leaves) {
    Box box;
    for (const auto& leaf : leaves) box.add(leaf.box);
    const auto size = box.size();
    TreeNode node{.centre = box.centre(), .radius = glm::length(size) / 2};
    for (int axis = 0; axis < 3; ++axis)
        node.half_size[axis] = static_cast<std::uint8_t>(std::floor(125 * size[axis] / node.radius) + 1);
    const auto at = file.add(node);
    if (leaves.size() == 1) {
        node.ledge = leaves[0].ledge - at;
    } else {
        const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
        std::ranges::stable_sort(leaves, {}, [&](const Leaf& leaf) { return leaf.box.centre()[axis]; });
        add_tree(file, leaves.first(leaves.size() / 2));
        node.right = add_tree(file, leaves.subspan(leaves.size() / 2)) - at;
    }
    file.set(at, node);
    return at;
}

Surface surface_of(std::span<const Hull> hulls) {
    double volume = 0;
    glm::dvec3 moment{0};
    glm::dvec3 squares{0};
    for (const auto& hull : hulls) {
        // Of the tetrahedra from the origin to each triangle.
        for (std::size_t triangle = 0; triangle < hull.triangles.size() / 3; ++triangle) {
            const auto corners = corners_of(hull, triangle);
            const auto [a, b, c] = std::array<glm::dvec3, 3>{corners[0], corners[1], corners[2]};
            const double part = glm::dot(a, glm::cross(b, c)) / 6;
            volume += part;
            moment += part * (a + b + c) / 4.0;
            squares += part * (a * a + b * b + c * c + a * b + b * c + c * a) / 10.0;
        }
    }
    const auto centre = moment / volume;
    const auto spread = squares / volume - centre * centre;
    Surface surface{centre,
                    {std::hypot(spread.y, spread.z), std::hypot(spread.z, spread.x), std::hypot(spread.x, spread.y)}};
    for (const auto& hull : hulls) {
        for (const auto point : hull.points)
            surface.radius = std::max(surface.radius, glm::distance(point, surface.centre));
    }
    return surface;
}

Vec3 drag_of(std::span<const Hull> hulls) {
    Box box;
    Vec3 shown{0};
    for (const auto& hull : hulls) {
        box.add(Box::around(hull.points));
        for (std::size_t triangle = 0; triangle < hull.triangles.size() / 3; ++triangle)
            shown += glm::abs(area_of(hull, triangle)) / 4.0F;
    }
    const auto size = box.size();
    return glm::min(shown / Vec3{size.y * size.z, size.z * size.x, size.x * size.y}, 1.0F);
}

}  // namespace

Buffer write_solid(std::vector<Hull> hulls, std::int32_t owner) {
    constexpr std::uint32_t greatest_deviation = 250;
    SolidHead head{.drag = drag_of(hulls)};
    for (auto& hull : hulls) {
        for (auto& point : hull.points) point = Vec3{point.x, -point.z, point.y} * meters_per_unit;
    }
    auto surface = surface_of(hulls);
    studio::LinkedWriter file;
    file.add(head);
    const auto start = file.add(surface);
    std::vector<Leaf> leaves;
    leaves.reserve(hulls.size());
    for (const auto& hull : hulls) leaves.push_back({Box::around(hull.points), add_ledge(file, hull, owner)});
    surface.root = add_tree(file, leaves) - start;
    head.size = file.end() - start;
    surface.deviation_and_size = head.size << 8 | greatest_deviation;
    file.set(0, head);
    file.set(start, surface);
    return std::move(file.bytes);
}

}  // namespace dh::source::compile
