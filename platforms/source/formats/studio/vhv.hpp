#pragma once

#include "platforms/source/formats/studio/mdl.hpp"

namespace dh::source::studio {

/// The light that a map baked onto one placement of `mdl`, in luxels: for each strip group of the most detailed
/// level, a value for each of its vertices.
[[nodiscard]] std::vector<std::vector<Vec3>> read_vertex_light(const Mdl& mdl, Bytes vhv, std::string_view name);

}  // namespace dh::source::studio
