#pragma once

#include "core/base/bytes.hpp"
#include "core/geometry/hull.hpp"

namespace dh::source::compile {

/// One solid as the physics engine keeps it. `hulls` are in inches and Source's axes. `owner` is its bone plus one, or
/// 0.
[[nodiscard]] Buffer write_solid(std::vector<geometry::Hull> hulls, std::int32_t owner);

}  // namespace dh::source::compile
