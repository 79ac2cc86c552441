#pragma once

namespace dh::source {

/// A unit is an inch.
constexpr float meters_per_unit = 0.0254F;

}  // namespace dh::source
