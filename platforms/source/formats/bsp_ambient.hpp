#pragma once

#include "platforms/source/formats/bsp_tree.hpp"

namespace dh::source::bsp {

struct AmbientSample {
    Vec3 position;
    /// On a surface that faces +X, -X, +Y, -Y, +Z and -Z.
    std::array<Vec3, 6> light;
};

struct LeafAmbient {
    /// Empty for a leaf without samples of its own.
    std::vector<AmbientSample> samples;
    /// The leaf whose samples it then takes.
    std::optional<std::size_t> lender;
};

/// For each leaf, or empty: the light that bounces around in it, in any of the three ways that maps store that.
[[nodiscard]] std::vector<LeafAmbient> read_ambient(const File& map, const Tree& tree, bool is_hdr);

}  // namespace dh::source::bsp
