#include "platforms/source/compile/convex_hull.hpp"

#include <libqhull_r/libqhull_r.h>

#include <cstdio>
#include <map>
#include <memory>
#include <string>

#include "core/base/error.hpp"

namespace dh::source::compile {

namespace {

void free_qhull(qhT* state) {
    int unfreed = 0;
    qh_freeqhull(state, False);
    qh_memfreeshort(state, &unfreed, &unfreed);
}

}  // namespace

std::optional<geometry::Hull> convex_hull(std::span<const Vec3> points) {
    if (points.size() < 4) return std::nullopt;
    std::vector<glm::dvec3> exact(points.begin(), points.end());
    const auto storage = std::make_unique<qhT>();
    qh_zero(storage.get(), stderr);
    const std::unique_ptr<qhT, decltype(&free_qhull)> state{storage.get(), free_qhull};
    std::string triangulated = "qhull Qt Pp";
    if (qh_new_qhull(state.get(), 3, static_cast<int>(exact.size()), &exact.front().x, False, triangulated.data(),
                     nullptr, stderr) != 0)
        return std::nullopt;
    if (state->num_vertices > UINT16_MAX)
        throw Error{Code::limit_exceeded, "A solid has {} corners; give it a simpler mesh.", state->num_vertices};

    geometry::Hull hull;
    std::map<int, std::uint16_t> places;
    for (const auto* facet = state->facet_list; facet->next != nullptr; facet = facet->next) {
        const std::span corners{&facet->vertices->e[0], 3};
        for (const int corner : facet->toporient == qh_ORIENTclock ? std::array{0, 1, 2} : std::array{1, 0, 2}) {
            const int point = qh_pointid(state.get(), static_cast<const vertexT*>(corners[corner].p)->point);
            const auto [place, is_new] = places.emplace(point, hull.points.size());
            if (is_new) hull.points.push_back(points[point]);
            hull.triangles.push_back(place->second);
        }
    }
    return hull;
}

std::vector<geometry::Hull> hulls_of(const Solid& solid) {
    // A triangle's number has twelve bits.
    constexpr std::size_t max_hull_points = 1024;
    std::vector<geometry::Hull> hulls;
    for (const auto& piece : solid.pieces) {
        auto hull = convex_hull(piece);
        if (hull && hull->points.size() > max_hull_points)
            hull = convex_hull(geometry::reduced_points(*hull, max_hull_points));
        const auto box = Box::around(piece);
        if (!hull || glm::length(box.size()) < 1e-4F + 1e-6F * glm::length(box.centre()))
            throw Error{Code::file_damaged, "A piece of the solid {} is flat or a mere point, and cannot collide.",
                        solid.name};
        hulls.push_back(std::move(*hull));
    }
    return hulls;
}

}  // namespace dh::source::compile
