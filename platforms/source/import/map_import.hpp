#pragma once

#include <map>
#include <string>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"
#include "platforms/source/import/content_use.hpp"
#include "platforms/source/import/logic/logic_report.hpp"
#include "platforms/source/import/map_props.hpp"
#include "platforms/source/mount/map_locator.hpp"
#include "protocol/options/import.hpp"

namespace dh::source {

struct ImportedMap {
    scene::Scene scene;

    std::uint32_t version = 0;
    std::uint32_t revision = 0;
    bool has_left_4_dead_header = false;
    bool has_hdr_light = false;
    const KnownGame* likely_game = nullptr;
    std::vector<std::string> searched;  ///< The layers' names, in order.
    std::vector<UsedAddon> addons;
    MaterialStatistics materials;
    std::vector<EntityProp> entity_props;
    LogicReport logic;
    /// Of the map's file as it is stored, and what else was looked for.
    Hash file_hash;
    Lookups lookups;
    /// By the report's section.
    std::map<std::string, Counts> counts;
};

/// From `openBsp` to `visibility`.
[[nodiscard]] inline std::size_t map_import_step_count(const protocol::ImportMapOptions& options) {
    return options.no_props ? 15 : 16;
}

[[nodiscard]] ImportedMap import_map(const LocatedMap& located, const protocol::ImportMapOptions& options,
                                     Progress& progress);

}  // namespace dh::source
