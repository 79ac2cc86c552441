#pragma once

#include <string>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/geometry/math.hpp"

namespace dh::source::studio {

/// One rigid body of a `.phy`.
struct PhySolid {
    /// Its bone's, in a model with several.
    std::string name;
    float kilograms = 0;
    std::string surface;
    /// The corners of each convex piece, in Source's frame and units.
    std::vector<std::vector<Vec3>> hulls;
};

/// The game does not compare its checksum with the model's, and neither does this.
[[nodiscard]] std::vector<PhySolid> read_phy(Bytes file, std::string_view name);

}  // namespace dh::source::studio
