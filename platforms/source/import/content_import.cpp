#include "platforms/source/import/content_import.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "platforms/source/import/content_use.hpp"
#include "platforms/source/import/texture_cap.hpp"

namespace dh::source {

namespace {

[[noreturn]] void throw_none_imported(const Error& first, std::size_t count) {
    if (count == 1) throw Error{first};
    throw Error{first.code(), "None of the {} files could be imported. {}", count, first.what()};
}

void add_models(ImportedContent& content, const LocatedContent& located, const archive::FileStack& files,
                MaterialLibrary& materials, Progress& progress) {
    std::vector<ModelRequest> requests;
    requests.reserve(located.files.size());
    for (const auto& [path, layer] : located.files)
        requests.push_back({.path = path, .first_layer = layer, .is_whole = true});
    content.models = import_models(requests, files, materials, content.scene, progress);
    if (const auto& failure = content.models.front().failure; failure && content.scene.models.empty())
        throw_none_imported(*failure, requests.size());
    content.failed = std::erase_if(content.models, [](const ImportedModel& model) { return !model.id; });
}

void add_materials(ImportedContent& content, const LocatedContent& located, const archive::FileStack& files,
                   MaterialLibrary& materials, Progress& progress) {
    std::vector<MaterialRequest> requests(located.files.size());
    parallel_for(requests.size(), [&](std::size_t index) {
        throw_if_canceled(progress.stop());
        const auto& [path, layer] = located.files[index];
        const std::string name{without_suffix(without_prefix(path, "materials/"), ".vmt")};
        requests[index].lookup = find_material(files, name, progress.warnings(), layer);
    });
    content.failed = std::erase_if(requests, [](const MaterialRequest& request) { return !request.lookup.vmt; });
    if (requests.empty()) {
        const auto warnings = progress.warnings().all();
        const auto cause = std::ranges::find_if(warnings, [](const Warning& warning) {
            return is_one_of(warning.code, {"materialUnreadable", "includeDepth", "missingInclude", "unresolved"});
        });
        throw_none_imported(
            Error{Code::file_damaged, "{}", cause == warnings.end() ? "It is no material." : cause->message},
            content.failed);
    }
    std::ignore = materials.add(requests);
}

}  // namespace

ImportedContent import_content(const LocatedContent& located, const protocol::ImportOptions& options,
                               Progress& progress) {
    ImportedContent content;
    content.scene.provenance.owner_places = owner_places_in(located.content);
    const auto& origin_game = located.content.layers()[located.files.front().layer].owner;
    MaterialLibrary materials{located.content, texture_size_cap(options, origin_game), content.scene, progress};
    (located.kind == model_files ? add_models : add_materials)(content, located, located.content, materials, progress);
    content.textures_scaled_down = materials.statistics().textures_scaled_down;
    return content;
}

}  // namespace dh::source
