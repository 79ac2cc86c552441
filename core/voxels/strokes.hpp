#pragma once

#include "core/voxels/voxelize.hpp"

namespace dh::voxels {

/// One change to the samples inside a shape. There are two samples to a cell along each axis, and in this frame each
/// lies on whole numbers.
struct Stroke {
    enum class Action : std::uint8_t { fill, carve, flood, paint };

    /// It is behind all of them.
    std::vector<glm::dvec4> planes;
    /// Or else it is enclosed by these triangles.
    std::vector<std::array<glm::dvec3, 3>> shell;
    glm::dvec3 lower{0};
    glm::dvec3 upper{0};
    Action action = Action::fill;
    Cell::Liquid liquid = Cell::Liquid::none;
    level::MaterialId material = 0;
};

/// In the order in which they are applied.
[[nodiscard]] std::vector<Stroke> strokes_of(const level::Level& level, const Placement& placement);

}  // namespace dh::voxels
