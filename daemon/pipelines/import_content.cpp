#include "daemon/pipelines/import_content.hpp"

#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/importing.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "platforms/digitalheaven/pallet_output.hpp"
#include "platforms/gltf/glb_output.hpp"
#include "platforms/source/import/content_import.hpp"
#include "platforms/source/import/content_use.hpp"
#include "platforms/source/import/missing_content.hpp"

namespace dh::daemon::pipelines {

namespace {

protocol::ImportedItem item_of(const source::ImportedContent& content, std::size_t index, const Path& file) {
    if (content.models.empty()) return {content.scene.materials[index].name, to_text(file)};
    const auto& model = content.scene.models[index];
    const auto& facts = content.models[index];
    return {model.path, to_text(file),
            protocol::ModelFacts{facts.vertices, facts.triangles, facts.bones, facts.morphs, model.clips.size(),
                                 model.skins.size()}};
}

protocol::ImportContentResult import_kind(source::ContentKind kind, const protocol::ImportContentOptions& options,
                                          WarmState& warm, Progress& progress) {
    const auto [out, format] = destination_of(options);
    const bool is_glb = format == protocol::OutputFormat::glb;
    auto cache = cache_for(options, warm);
    progress.plan(2 + (is_glb ? 1 : scene::writer_steps.size()));

    progress.start_step("mount");
    const auto mounter = make_mounter(options, warm, progress);
    std::vector paths{reference_to(options, options.path, "path")};
    for (const auto& path : options.more_paths) paths.push_back(reference_to(options, path, "morePaths"));
    const auto located = source::locate_content({kind, paths, named_game(options), extra_games(options)}, mounter);
    progress.finish_step(fmt::format("{} in {}", counted(located.files.size(), "file"),
                                     counted(located.content.layers().size(), "layer")));

    progress.start_step("read");
    const auto content = source::import_content(located, options, progress);
    const auto& scene = content.scene;
    progress.finish_step(fmt::format("{}, {}, {} ({} scaled down); {} failed", counted(scene.models.size(), "model"),
                                     counted(scene.materials.size(), "material"),
                                     counted(scene::texture_count(scene), "texture"), content.textures_scaled_down,
                                     content.failed));

    const auto written = is_glb ? gltf::write_content_glbs(scene, out, cache, progress)
                                : digitalheaven::write_content_pallets(scene, out, cache, progress);
    protocol::ImportContentResult result;
    for (const auto& file : written.items) result.items.push_back(item_of(content, result.items.size(), file));
    result.failed = content.failed;
    result.files = to_result(written.files);
    result.pallets = written.pallets;
    result.missing = source::describe_missing(
        progress.warnings(), mounter.find_suppliers(source::missing_paths(progress.warnings())), nullptr);
    result.timings = progress.timings();
    result.warnings = progress.warnings().all();
    return result;
}

}  // namespace

protocol::ImportContentResult import_model(const protocol::ImportContentOptions& options, WarmState& warm,
                                           Progress& progress) {
    return import_kind(source::model_files, options, warm, progress);
}

protocol::ImportContentResult import_material(const protocol::ImportContentOptions& options, WarmState& warm,
                                              Progress& progress) {
    return import_kind(source::material_files, options, warm, progress);
}

}  // namespace dh::daemon::pipelines
