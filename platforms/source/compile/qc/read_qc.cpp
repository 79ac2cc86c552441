#include "platforms/source/compile/qc/read_qc.hpp"

#include "core/base/parallel.hpp"
#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

const Smd* Recipe::source(const Script& script, std::string_view ending) {
    return &sources.try_emplace(script.locate(script.last(), ending), Smd{.scale = scale}).first->second;
}

Description read_qc(const Path& file, Progress& progress) {
    Script script{file};
    Recipe recipe;
    while (!script.at_end()) {
        const auto command = script.keyword();
        if (!command.starts_with('$'))
            script.place().fail("{:.40} stands where a command of a QC should.", script.last());
        // No real model shows which of these studiomdl scales.
        if (recipe.scale != 1 && is_one_of(command, {"$attachment", "$bbox", "$cbox", "$definebone", "$eyeposition",
                                                     "$hbox", "$illumposition", "$jigglebone", "$proceduralbones"}))
            script.refuse("a scaled model");
        if (std::ranges::none_of(
                std::array{read_model_command, read_bone_command, read_sequence_command, read_physics_command},
                [&](auto* read) { return read(command, script, recipe); }))
            script.refuse("");
    }
    if (recipe.model.name.empty()) script.place().fail("there is no $modelname.");
    if (recipe.model.sequences.empty()) script.place().fail("there is no $sequence, and a model needs one.");

    std::vector<std::pair<const Path, Smd>*> sources;
    sources.reserve(recipe.sources.size());
    for (auto& entry : recipe.sources) sources.push_back(&entry);
    progress.expect_items(sources.size());
    parallel_for(sources.size(), [&](std::size_t index) {
        sources[index]->second = read_smd(sources[index]->first, sources[index]->second.scale);
        progress.item_done(sources[index]->second.name);
    });
    for (auto* build : {build_skeleton, build_meshes, build_animations, build_physics}) {
        throw_if_canceled(progress.stop());
        build(recipe);
    }
    return std::move(recipe.model);
}

}  // namespace dh::source::compile
