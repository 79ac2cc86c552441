#pragma once

#include <map>
#include <optional>
#include <span>

#include "core/base/progress.hpp"
#include "core/scene/surroundings.hpp"
#include "platforms/source/import/light_styles.hpp"
#include "platforms/source/import/placed_faces.hpp"

namespace dh::source {

struct ImportedLightmap {
    scene::Lightmap light;  ///< In luxels.
    std::size_t charts = 0;
    std::size_t charts_with_extra_styles = 0;
    std::map<int, std::size_t> faces_by_style;
};

/// Gives each face its chart. Nothing for a map without light, which draws at full brightness.
[[nodiscard]] std::optional<ImportedLightmap> import_lightmap(const bsp::Surfaces& surfaces,
                                                              std::span<PlacedFace> faces,
                                                              std::span<const Entity> entities,
                                                              const StyleBrightness& brightness, Progress& progress);

}  // namespace dh::source
