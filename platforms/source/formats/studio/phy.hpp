#pragma once

#include <string>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/geometry/hull.hpp"

namespace dh::source::studio {

/// One rigid body of a `.phy`.
struct PhySolid {
    /// Its bone's, in a model with several.
    std::string name;
    float kilograms = 0;
    std::string surface;
    /// In Source's frame and units.
    std::vector<geometry::Hull> hulls;
};

/// The game does not compare its checksum with the model's, and neither does this.
[[nodiscard]] std::vector<PhySolid> read_phy(Bytes file, std::string_view name);

}  // namespace dh::source::studio
