#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/math.hpp"

namespace dh::source {

/// The square grid that a displacement lays over its face, before its points are moved.
class DisplacementGrid {
public:
    /// `corners` run clockwise, and the grid begins at the one nearest to `start`. Throws unless there are four, and
    /// `power` is one that the engine has.
    DisplacementGrid(std::span<const Vec3> corners, Vec3 start, int power);

    [[nodiscard]] std::uint32_t point_count() const { return side_ * side_; }
    /// From 0 to 1 each way.
    [[nodiscard]] Vec2 along(std::size_t point) const;
    [[nodiscard]] Vec3 flat(std::size_t point) const;
    /// Clockwise too.
    void triangulate(std::vector<std::uint32_t>& triangles) const;

private:
    std::array<Vec3, 4> corners_{};
    std::uint32_t side_ = 0;
};

}  // namespace dh::source
