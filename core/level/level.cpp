#include "core/level/level.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/error.hpp"
#include "core/geometry/hull.hpp"
#include "core/geometry/triangulate.hpp"

namespace dh::level {

namespace {

constexpr std::size_t most_sides = 2048;

Vec3 on_curve(std::span<const Vec3> controls, std::size_t first, std::size_t stride, float along) {
    return glm::mix(glm::mix(controls[first], controls[first + stride], along),
                    glm::mix(controls[first + stride], controls[first + 2 * stride], along), along);
}

/// Whether the curves that start in a column are straight and parallel, as along a pipe. The surface between them is
/// flat.
bool runs_straight(std::span<const Vec3> controls, std::size_t columns, std::size_t column) {
    const auto way = direction_or(controls[column + 2] - controls[column], Vec3{0});
    const auto strays = [&](Vec3 step) { return glm::distance(step, way * glm::dot(step, way)) > 0.01F; };
    for (auto at = column; at < controls.size(); at += columns) {
        if (strays(controls[at + 1] - controls[at]) || strays(controls[at + 2] - controls[at])) return false;
    }
    return true;
}

/// Each row is smoothed, and becomes a column.
std::vector<Vec3> smoothed_across(std::span<const Vec3> controls, std::size_t columns) {
    std::vector<Vec3> points;
    for (std::size_t column = 0; column + 2 < columns; column += 2) {
        const int steps = runs_straight(controls, columns, column) ? 1 : 6;
        for (int step = column == 0 ? 0 : 1; step <= steps; ++step) {
            for (auto at = column; at < controls.size(); at += columns)
                points.push_back(on_curve(controls, at, 1, static_cast<float>(step) / static_cast<float>(steps)));
        }
    }
    return points;
}

}  // namespace

Box Solid::bounds() const {
    Box box;
    for (const auto& face : faces) box.add(Box::around(face.corners));
    return box;
}

MaterialId Level::material(std::string_view name, const std::function<Material()>& make) {
    if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
    if (materials.size() == UINT16_MAX)
        throw Error{Code::limit_exceeded, "The level passes the limit of {} textures.", UINT16_MAX};
    materials.push_back(make());
    materials.back().name = name;
    return by_name_[std::string{name}] = static_cast<MaterialId>(materials.size() - 1);
}

void Level::add_triangles(std::span<const Vec3> points, std::span<const std::uint32_t> indices, MaterialId id) {
    for (std::size_t at = 0; at + 2 < indices.size(); at += 3)
        surfaces.push_back(
            {{points[indices[at]], points[indices[at + 1]], points[indices[at + 2]]}, id, Surface::Role::barrier});
}

void Level::add_grid(std::span<const Vec3> points, std::size_t columns, MaterialId id, Surface::Role role) {
    for (std::size_t at = 0; columns > 1 && at + columns + 1 < points.size(); ++at) {
        if ((at + 1) % columns == 0) continue;
        surfaces.push_back({{points[at], points[at + 1], points[at + columns + 1]}, id, role});
        surfaces.push_back({{points[at], points[at + columns + 1], points[at + columns]}, id, role});
    }
}

void Level::add_patch(std::span<const Vec3> controls, std::size_t columns, MaterialId id) {
    if (columns < 3 || controls.size() % columns != 0 || controls.size() / columns < 3) return;
    const auto rows = controls.size() / columns;
    const auto half = smoothed_across(controls, columns);
    add_grid(smoothed_across(half, rows), half.size() / rows, id, Surface::Role::barrier);
}

std::optional<Solid> solid_behind(std::span<const Side> sides) {
    if (sides.size() > most_sides) return std::nullopt;
    std::vector<Vec4> planes;
    planes.reserve(sides.size());
    for (const auto& side : sides) {
        const float length = glm::length(Vec3{side.plane});
        planes.push_back(length > 1e-6F && std::isfinite(length + side.plane.w) ? side.plane / length
                                                                                : Vec4{0, 0, 0, 1});
    }
    auto faces = geometry::faces_behind(planes);
    if (!faces) return std::nullopt;
    Solid solid;
    for (auto&& [corners, plane, side] : std::views::zip(*faces, planes, sides)) {
        if (corners.size() < 3 || geometry::area_normal(corners) == Vec3{0}) continue;
        solid.planes.push_back(plane);
        solid.faces.push_back({std::move(corners), side.material});
    }
    if (solid.faces.size() < 4) return std::nullopt;
    solid.material = solid.faces.front().material;
    return solid;
}

Vec4 plane_through(Vec3 first, Vec3 second, Vec3 third) {
    const auto normal = glm::cross(glm::dvec3{second} - glm::dvec3{first}, glm::dvec3{third} - glm::dvec3{first});
    const double length = glm::length(normal);
    return length > 0 ? Vec4{glm::dvec4{normal, glm::dot(normal, glm::dvec3{first})} / length} : Vec4{0};
}

std::vector<Side> sides_of(const Box& box, MaterialId material) {
    std::vector<Side> sides;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 normal{0};
        normal[axis] = 1;
        sides.push_back({{-normal, -box.lower[axis]}, material});
        sides.push_back({{normal, box.upper[axis]}, material});
    }
    return sides;
}

}  // namespace dh::level
