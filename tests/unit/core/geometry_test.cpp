#include <algorithm>
#include <random>
#include <set>

#include "core/geometry/hull.hpp"
#include "core/geometry/overlap.hpp"
#include "core/geometry/triangulate.hpp"
#include "tests/support/checks.hpp"

namespace dh::geometry {
namespace {

using namespace test;

/// Checks that the triangles face as the polygon does, cover its area once, and use every corner.
void check_triangulation(const std::vector<Vec3>& polygon, float area) {
    std::vector<std::uint32_t> indices;
    triangulate(polygon, area_normal(polygon), indices);
    const auto normal = glm::normalize(area_normal(polygon));
    float covered = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const std::array triangle{polygon[indices[first]], polygon[indices[first + 1]], polygon[indices[first + 2]]};
        const float part = glm::dot(area_normal(triangle), normal) / 2;
        CHECK(part > 0);
        covered += part;
    }
    CHECK(covered == doctest::Approx(area));
    CHECK(std::set(indices.begin(), indices.end()).size() == polygon.size());
}

TEST_CASE("turned boxes overlap exactly when no axis separates them") {
    std::minstd_rand engine;
    const auto any = [&] { return Vec3{engine() % 2001, engine() % 2001, engine() % 2001} / 1000.0F - 1.0F; };
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 3000; ++round) {
        // Some are lines, and some lie along the axes.
        const auto half = glm::abs(any()) * (round % 3 == 0 ? Vec3{2, 0, 0} : Vec3{1});
        const Transform place{2.0F * any(), round % 4 == 0 ? no_rotation : Quat{3.0F * any()}};
        const auto turned = glm::mat3_cast(place.rotation);
        float gap = -1;
        const auto try_axis = [&](Vec3 axis) {
            const auto unit = direction_or(axis, {1, 0, 0});
            gap = std::max(gap, std::abs(glm::dot(unit, place.position)) - glm::dot(glm::abs(unit), Vec3{1}) -
                                    glm::dot(glm::abs(unit * turned), half));
        };
        for (int one = 0; one < 3; ++one) {
            try_axis(glm::mat3{1}[one]);
            try_axis(turned[one]);
            for (int other = 0; other < 3; ++other) try_axis(glm::cross(glm::mat3{1}[one], turned[other]));
        }
        if (std::abs(gap) < 1e-4F) continue;
        CHECK(overlap(box_hull({Vec3{-1}, Vec3{1}}).points, transformed(box_hull({-half, half}), place).points) ==
              (gap < 0));
        ++outcomes[gap < 0 ? 1 : 0];
    }
    CHECK(std::ranges::min(outcomes) > 1000);
}

TEST_CASE("a sliver that welding has folded over an edge is cut as its own plane sees it") {
    const std::vector<Vec3> folded{{0, 0, 0}, {100, 0, -1}, {100, 0, 0}, {100, 0.25F, 0}, {0, 0.25F, 0}};
    std::vector<std::uint32_t> indices;
    triangulate(folded, {0, 0, 1}, indices);
    float covered = 0;
    for (auto rest = std::span{indices}; !rest.empty(); rest = rest.subspan(3))
        covered += area_normal(std::array{folded[rest[0]], folded[rest[1]], folded[rest[2]]}).z / 2;
    CHECK(covered == doctest::Approx(25));
}

TEST_CASE("polygons are covered from any starting corner, in either winding and any plane") {
    const std::vector<Vec3> ell{{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}};
    const std::vector<Vec3> with_junctions{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {3, 1, 0}, {3, 2, 0}};
    for (auto polygon : {ell, with_junctions}) {
        for (std::size_t variant = 0; variant < 6 * polygon.size(); ++variant) {
            check_triangulation(polygon, 3);
            std::ranges::rotate(polygon, polygon.begin() + 1);
            if (variant % polygon.size() != 0) continue;
            std::ranges::reverse(polygon);
            for (auto& corner : polygon) corner = {corner.y, corner.z, corner.x};
        }
    }
}

TEST_CASE("an outline with a twisted corner is still covered") {
    const std::vector<Vec3> twisted{{0, 64, 0},     {256, 64, 0}, {256.2F, 64, 0}, {256, 8, 0},
                                    {256.2F, 0, 0}, {256, 0, 0},  {0, 0, 0}};
    std::vector<std::uint32_t> indices;
    triangulate(twisted, area_normal(twisted), indices);
    float area = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        area -=
            area_normal(std::array{twisted[indices[first]], twisted[indices[first + 1]], twisted[indices[first + 2]]})
                .z /
            2;
    }
    CHECK(area == doctest::Approx(256 * 64).epsilon(0.01));
}

TEST_CASE("a polygon with no area has no triangles") {
    std::vector<std::uint32_t> indices;
    triangulate(std::vector<Vec3>{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {1, 1, 1}}, {0, 0, 1}, indices);
    triangulate({}, {0, 0, 1}, indices);
    CHECK(indices.empty());
}

}  // namespace
}  // namespace dh::geometry
