#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

struct MapWater {
    /// By the brush model, in its frame.
    std::map<std::size_t, std::vector<scene::WaterBox>> boxes;
    /// Those of the context's faces that the boxes replace.
    std::set<const PlacedFace*> faces;
};

/// The world's, and that of each `func_water_analog` that is all boxes.
[[nodiscard]] MapWater find_water(const MapContext& context, Counts& counts);

}  // namespace dh::source
