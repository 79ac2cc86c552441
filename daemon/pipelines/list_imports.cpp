#include "daemon/pipelines/list_imports.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "daemon/pipelines/receipt.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/manifest.hpp"
#include "platforms/source/import/report.hpp"
#include "platforms/source/import/stage_versions.hpp"
#include "protocol/json.hpp"

namespace dh::daemon::pipelines {

namespace {

using protocol::ImportEntry;
using protocol::StaleReason;

/// The names in a folder that have this ending, without it.
std::vector<std::string> stems_in(const Path& folder, std::string_view ending) {
    std::vector<std::string> stems;
    for (const auto& entry : os::list_folder(folder)) {
        if (entry.name.ends_with(ending)) stems.emplace_back(without_suffix(entry.name, ending));
    }
    return stems;
}

void add_pallets_maps(std::vector<ImportEntry>& entries, const Path& folder, const std::string& id) {
    const auto map = digitalheaven::read_manifest(folder).value_or(digitalheaven::FoundManifest{}).map;
    if (!map) return;
    for (const auto& name : stems_in(folder / "maps", ".map.json")) {
        const digitalheaven::MapPaths paths{name};
        // The maps of one pallet share its manifest, which is the latest one's.
        const int version =
            std::min(map->importer_version, source::importer_version_of_report(folder / to_path(paths.report)));
        entries.push_back({name, to_text((folder / to_path(paths.map)).make_preferred()), id, map->game, version});
    }
}

std::vector<ImportEntry> imports_in(const Path& root) {
    std::vector<ImportEntry> entries;
    for (const auto& group : stems_in(root, "")) {
        for (const auto& rest : stems_in(root / to_path(group), ""))
            add_pallets_maps(entries, root / to_path(group) / to_path(rest), fmt::format("{}.{}", group, rest));
    }
    for (const auto& name : stems_in(root, scene::report_ending)) {
        const auto glb = os::find_ignoring_case(root, name + ".glb");
        if (glb)
            entries.push_back(
                {.name = name,
                 .file = to_text(*glb),
                 .importer_version = source::importer_version_of_report(root / to_path(name + scene::report_ending))});
    }
    return entries;
}

/// As far as the cache remembers where it came from. A map that is gone cannot be imported again, so it is not stale.
void check_sources(ImportEntry& entry, WarmState& warm, const std::stop_token& stop) {
    Progress unwatched{stop};

    unwatched.warnings().attempt({}, {}, [&] {
        auto options = find_request(warm.cache, to_path(entry.file));
        if (!options) return;
        options->rebuild = false;
        const auto located = locate(*options, make_mounter(*options, warm, unwatched));
        auto request = protocol::to_json(*options);
        // Settings are read anew, and those that name programs would be refused.
        request.erase("settings");
        entry.request = std::make_shared<const Json>(std::move(request));
        const auto receipt = find_receipt(cache_for(*options, warm), receipt_key(located, destination_of(*options)));
        if (!receipt || !receipt->lookups.answers) return;
        entry.sources_checked = true;
        if (located.file.hash(stop) != receipt->map) {
            entry.reason = StaleReason::map;
        } else if (source::answers_now(receipt->lookups, located.content) != receipt->lookups.answers) {
            entry.reason = StaleReason::content;
        } else if (!std::ranges::all_of(receipt->output.files, os::is_file)) {
            entry.reason = StaleReason::output;
        }
    });
}

}  // namespace

protocol::ImportList list_imports(const protocol::ListImportsOptions& options, WarmState& warm, Progress& progress) {
    protocol::ImportList list;
    list.importer_version = source::stage_version::importer;
    list.imports = imports_in(resolve_path(options, options.out, "out"));
    parallel_for(list.imports.size(), [&](std::size_t index) {
        auto& entry = list.imports[index];
        check_sources(entry, warm, progress.stop());
        if (entry.importer_version < list.importer_version) entry.reason = StaleReason::importer;
        entry.stale = entry.reason.has_value();
    });
    return list;
}

}  // namespace dh::daemon::pipelines
