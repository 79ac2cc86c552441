#include "platforms/source/formats/displacement.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace dh::source {

DisplacementGrid::DisplacementGrid(std::span<const Vec3> corners, Vec3 start, int power) {
    constexpr int max_power = 4;
    if (corners.size() != 4 || power < 1 || power > max_power)
        throw Error{Code::file_damaged, "A displacement has {} corners and a power of {}.", corners.size(), power};
    const auto first = std::ranges::min_element(corners, {}, [&](Vec3 corner) { return glm::distance(corner, start); });
    std::ranges::rotate_copy(corners, first, corners_.begin());
    side_ = (1U << power) + 1;
}

Vec2 DisplacementGrid::along(std::size_t point) const {
    const auto row = point / side_;
    return Vec2{point % side_, row} / static_cast<float>(side_ - 1);
}

Vec3 DisplacementGrid::flat(std::size_t point) const {
    const auto share = along(point);
    return glm::mix(glm::mix(corners_[0], corners_[1], share.y), glm::mix(corners_[3], corners_[2], share.y), share.x);
}

/// The diagonals alternate like a chessboard.
void DisplacementGrid::triangulate(std::vector<std::uint32_t>& triangles) const {
    for (std::uint32_t row = 0; row + 1 < side_; ++row) {
        for (std::uint32_t column = 0; column + 1 < side_; ++column) {
            const auto here = row * side_ + column;
            const auto next = here + side_;
            if (here % 2 == 0) {
                triangles.insert(triangles.end(), {here, next, next + 1, here, next + 1, here + 1});
            } else {
                triangles.insert(triangles.end(), {here, next, here + 1, here + 1, next, next + 1});
            }
        }
    }
}

}  // namespace dh::source
