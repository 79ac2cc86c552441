#pragma once

#include <map>
#include <string>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"
#include "platforms/source/import/content_use.hpp"
#include "platforms/source/mount/map_locator.hpp"
#include "protocol/options/import_map.hpp"

namespace dh::source {

using Counts = std::map<std::string, std::uint64_t>;

struct ImportedMap {
    scene::Scene scene;

    std::uint32_t version = 0;
    std::uint32_t revision = 0;
    bool has_left_4_dead_header = false;
    bool has_hdr_light = false;
    const KnownGame* likely_game = nullptr;
    std::vector<std::string> searched;  ///< The layers' names, in order.
    std::vector<UsedAddon> addons;
    /// The installed games that have what is missing.
    std::vector<Supplier> suppliers;
    /// By the report's section.
    std::map<std::string, Counts> counts;
};

/// `openBsp`, `pakfile`, `entities`, `materials`, `lightmap` and `geometry`.
constexpr std::size_t map_import_step_count = 6;

using FindSuppliers = std::function<std::vector<Supplier>(std::vector<std::string> missing_paths)>;

[[nodiscard]] ImportedMap import_map(const LocatedMap& located, const FindSuppliers& find_suppliers,
                                     const protocol::ImportMapOptions& options, Progress& progress);

}  // namespace dh::source
