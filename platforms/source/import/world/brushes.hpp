#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

struct BrushHull {
    const bsp::Brush* brush = nullptr;
    /// In the scene's units, and its model's frame.
    geometry::Hull hull;
};

/// A model's brushes with any of `contents`, in the lump's order, without the world's that are in the 3D skybox.
[[nodiscard]] std::vector<BrushHull> brush_hulls(const MapContext& context, std::size_t model, std::uint32_t contents);

}  // namespace dh::source
