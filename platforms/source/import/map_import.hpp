#pragma once

#include <map>
#include <string>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"
#include "platforms/source/mount/games.hpp"
#include "protocol/options/import_map.hpp"

namespace dh::source {

/// A map that has been found, and the content behind it.
struct LocatedMap {
    archive::StoredFile file;
    std::string name;
    archive::FileStack content;
    /// The importer fills in its own name and version, the content's hash, and any game left empty.
    scene::Provenance provenance;
};

using Counts = std::map<std::string, std::uint64_t>;

struct ImportedMap {
    scene::Scene scene;

    std::uint32_t version = 0;
    std::uint32_t revision = 0;
    bool has_left_4_dead_header = false;
    bool has_hdr_light = false;
    const KnownGame* likely_game = nullptr;
    std::vector<std::string> searched;  ///< The layers' names, in order.
    /// By the report's section.
    std::map<std::string, Counts> counts;
};

/// `openBsp`, `pakfile`, `entities`, `materials`, `lightmap` and `geometry`.
constexpr std::size_t map_import_step_count = 6;

[[nodiscard]] ImportedMap import_map(const LocatedMap& located, const protocol::ImportMapOptions& options,
                                     Progress& progress);

/// One sentence on what the warnings say is missing and where to get it, or nothing.
[[nodiscard]] std::optional<std::string> describe_missing(const ImportedMap& map, const Warnings& warnings);

}  // namespace dh::source
