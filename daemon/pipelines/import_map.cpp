#include "daemon/pipelines/import_map.hpp"

#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "platforms/digitalheaven/pallet_output.hpp"
#include "platforms/gltf/glb_output.hpp"
#include "platforms/source/import/report.hpp"

namespace dh::daemon::pipelines {

protocol::ImportMapResult import_map(const protocol::ImportMapOptions& options, WarmContent& warm, Progress& progress) {
    using enum protocol::MapFormat;
    const auto out = resolve_path(options, options.out, "out");
    const auto format = options.format.value_or(gltf::names_glb_file(out) ? glb : pallet);
    progress.plan(1 + source::map_import_step_count + scene::writer_step_count);

    progress.start_step("mount");
    const auto mounter = make_mounter(options, warm, progress);
    const auto located = source::locate_map(
        {.map = reference_to(options, options.map, "map"),
         .pick = options.pick,
         .game = options.game ? std::optional{reference_to(options, *options.game, "game")} : std::nullopt,
         .extra_games = extra_games(options)},
        mounter);
    progress.finish_step(counted(located.content.layers().size(), "layer") + " of content");

    const auto find_suppliers = [&](std::vector<std::string> paths) {
        return mounter.find_suppliers(std::move(paths));
    };
    const auto map = source::import_map(located, find_suppliers, options, progress);
    const auto report = [&](const auto& files) { return source::report_text(map, progress.warnings(), files); };
    const auto written = format == glb ? gltf::write_glb(map.scene, out, located.name, report, progress)
                                       : digitalheaven::write_pallets(map.scene, out, report, progress);
    return {.map = to_text(written.map),
            .report = to_text(written.report),
            .files = to_result(written.files),
            .pallets = written.pallets,
            .missing = source::describe_missing(progress.warnings(), map.suppliers, *map.likely_game),
            .warnings = progress.warnings().all().size(),
            .timings = progress.timings()};
}

}  // namespace dh::daemon::pipelines
