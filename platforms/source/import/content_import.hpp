#pragma once

#include "platforms/source/import/models/import_models.hpp"
#include "platforms/source/mount/content_locator.hpp"
#include "protocol/options/import.hpp"

namespace dh::source {

/// Models or materials on their own, as a scene without a level.
struct ImportedContent {
    scene::Scene scene;
    /// One for each of the scene's models.
    std::vector<ImportedModel> models;
    /// How many of the files asked for are left out, each with a warning.
    std::size_t failed = 0;
    std::size_t textures_scaled_down = 0;
};

/// Counts items within the current step. Throws when none of the files can be imported.
[[nodiscard]] ImportedContent import_content(const LocatedContent& located, const protocol::ImportOptions& options,
                                             Progress& progress);

}  // namespace dh::source
