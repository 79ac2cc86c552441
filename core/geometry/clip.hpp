#pragma once

#include <boost/container/small_vector.hpp>

#include <vector>

namespace dh::geometry {

/// Cuts away the part of a convex polygon where `distance(corner)` is positive. `mix(a, b, share)` makes the corners on
/// the cut.
template <class Corner, class Distance, class Mix>
void clip(std::vector<Corner>& polygon, Distance distance, Mix mix) {
    bool is_cut = false;
    for (const auto& corner : polygon) is_cut = is_cut || distance(corner) > 0;
    if (!is_cut) return;

    boost::container::small_vector<Corner, 16> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const auto& here = polygon[index];
        const auto& next = polygon[(index + 1) % polygon.size()];
        const auto from = distance(here);
        const auto to = distance(next);
        if (from <= 0) kept.push_back(here);
        if ((from < 0 && to > 0) || (from > 0 && to < 0)) kept.push_back(mix(here, next, from / (from - to)));
    }
    polygon.assign(kept.begin(), kept.end());
}

template <class Vector, class Distance>
void clip(std::vector<Vector>& polygon, Distance distance) {
    clip(polygon, distance, [](const Vector& a, const Vector& b, auto share) { return a + (b - a) * share; });
}

}  // namespace dh::geometry
