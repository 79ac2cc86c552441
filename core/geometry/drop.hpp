#pragma once

#include "core/geometry/hull.hpp"

namespace dh::geometry {

/// How far `falling` can move along -Y until it meets `ground`: 0 when it is in it already, and nothing when it passes.
[[nodiscard]] std::optional<float> drop_onto(const Hull& falling, const Hull& ground);

}  // namespace dh::geometry
