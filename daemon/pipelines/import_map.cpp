#include "daemon/pipelines/import_map.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "daemon/pipelines/opening_poses.hpp"
#include "daemon/pipelines/receipt.hpp"
#include "platforms/digitalheaven/pallet_output.hpp"
#include "platforms/digitalheaven/pallet_set.hpp"
#include "platforms/gltf/glb_output.hpp"
#include "platforms/source/import/missing_content.hpp"
#include "platforms/source/import/report.hpp"

namespace dh::daemon::pipelines {

namespace {

bool still_holds(const Receipt& receipt, const source::LocatedMap& located, const Destination& destination,
                 const source::Mounter& mounter) {
    const auto& output = receipt.output;
    const std::array<std::function<bool()>, 5> checks{
        [&] { return located.file.hash(mounter.progress().stop()) == receipt.map; },
        [&] { return store::OutputFolder::stamps_of(output.files) == output.stamps; },
        [&] {
            return receipt.lookups.answers &&
                   source::answers_now(receipt.lookups, located.content) == receipt.lookups.answers;
        },
        [&] { return digest_of(mounter.find_suppliers(receipt.missing_paths)) == receipt.suppliers; },
        [&] {
            return destination.format == protocol::OutputFormat::glb ||
                   digitalheaven::read_surroundings(destination.out, receipt.result.pallets, output.files) ==
                       output.surroundings;
        },
    };
    std::atomic<bool> holds = true;
    parallel_for(checks.size(), [&](std::size_t index) {
        if (holds && !checks[index]()) holds = false;
    });
    return holds;
}

/// Says what the import would have said, step by step.
protocol::ImportMapResult repeat(Receipt receipt, Progress& progress) {
    auto result = std::move(receipt.result);
    result.files = {.unchanged = result.files.written + result.files.unchanged, .kept = result.files.kept};
    for (const auto& [code, subject, message] : receipt.warnings) progress.warnings().add(code, subject, "{}", message);
    for (const auto& step : std::span{result.timings}.subspan(1)) {
        progress.run_step(step.step, [&]() -> std::string {
            if (step.step == "write")
                return store::describe({.unchanged = result.files.unchanged, .kept = result.files.kept});
            return std::ranges::contains(scene::writer_steps, step.step) ? "all up to date" : step.summary;
        });
    }
    result.timings = progress.timings();
    return result;
}

}  // namespace

protocol::ImportMapResult import_map(const protocol::ImportMapOptions& options, WarmState& warm, Progress& progress) {
    const auto destination = destination_of(options);
    auto cache = cache_for(options, warm);
    progress.plan(1 + source::map_import_step_count(options) + scene::writer_steps.size());

    progress.start_step("mount");
    const auto mounter = make_mounter(options, warm, progress);
    const auto located = locate(options, mounter);
    const auto key = receipt_key(located, destination);
    const auto circumstances = circumstances_of(options, located, progress.warnings());
    auto earlier = find_receipt(cache, key);
    const bool is_unchanged =
        earlier && earlier->circumstances == circumstances && still_holds(*earlier, located, destination, mounter);
    progress.finish_step(counted(located.content.layers().size(), "layer") + " of content");
    if (is_unchanged && earlier) return repeat(std::move(*earlier), progress);

    auto map = source::import_map(located, options, progress);
    if (destination.format == protocol::OutputFormat::glb) take_opening_poses(map.scene);
    auto missing_paths = source::missing_paths(progress.warnings());
    const auto suppliers = mounter.find_suppliers(missing_paths);
    const auto report = [&](const auto& files) {
        return source::report_text(map, suppliers, progress.warnings(), files);
    };
    auto written = destination.format == protocol::OutputFormat::glb
                       ? gltf::write_glb(map.scene, destination.out, located.name, report, cache, progress)
                       : digitalheaven::write_pallets(map.scene, destination.out, report, cache, progress);

    Receipt receipt{map.file_hash,
                    progress.warnings().may_pass() ? "" : circumstances,
                    map.lookups,
                    std::move(missing_paths),
                    digest_of(suppliers),
                    std::move(written.state),
                    {},
                    progress.warnings().all()};
    receipt.result = {.map = to_text(written.map),
                      .report = to_text(written.report),
                      .files = to_result(written.files),
                      .pallets = written.pallets,
                      .missing = source::describe_missing(progress.warnings(), suppliers, map.likely_game),
                      .warnings = receipt.warnings.size(),
                      .timings = progress.timings()};
    store_receipt(cache, key, receipt, options);
    return receipt.result;
}

}  // namespace dh::daemon::pipelines
