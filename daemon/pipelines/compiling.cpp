#include "daemon/pipelines/compiling.hpp"

#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "platforms/source/compile/studiomdl/sources.hpp"

namespace dh::daemon::pipelines {

std::optional<source::Game> game_to_compile_for(const protocol::CompilerOptions& options,
                                                const source::Mounter& mounter) {
    if (!options.game) return mounter.default_game();
    const auto content = mounter.find(reference_to(options, *options.game, "game"));
    if (const auto* game = std::get_if<source::Game>(&content)) return *game;
    throw Error{Code::game_missing, "{} is no game's folder.", *options.game};
}

source::compile::ToolSearch tool_search_for(const protocol::CallerContext& options,
                                            const std::optional<source::Game>& game, const source::Mounter& mounter,
                                            const WarmState& warm) {
    const auto& settings = options.settings;
    source::compile::ToolSearch search{.wine_prefix = warm.home.wine_prefix(),
                                       .libraries = mounter.steam().libraries()};
    if (settings.studiomdl) search.studiomdl = resolve_path(options, *settings.studiomdl, "studiomdl");
    if (const auto& wine = settings.wine)
        search.wine = !wine->contains('/') ? to_path(*wine) : resolve_path(options, *wine, "wine");
    if (settings.wine_prefix) search.wine_prefix = resolve_path(options, *settings.wine_prefix, "winePrefix");
    if (game) search.game = game->folder;
    return search;
}

source::compile::Compiler make_compiler(const protocol::CompilerOptions& options, protocol::CompilerChoice usual,
                                        const source::Mounter& mounter, WarmState& warm) {
    return {options.compiler.value_or(usual),
            tool_search_for(options, game_to_compile_for(options, mounter), mounter, warm),
            {warm.tools, warm.cache.scratch_folder(),
             std::chrono::seconds{options.settings.tool_seconds.value_or(protocol::default_tool_seconds)}}};
}

void keep_sources(const protocol::CompilerOptions& options, const source::compile::Description& model,
                  Progress& progress) {
    if (!options.sources) return;
    store::OutputFolder folder{resolve_path(options, *options.sources, "sources"), progress};
    const auto name = lower(last_name(model.stem()));
    for (const auto& [path, text] : source::compile::write_sources(model))
        folder.put(fmt::format("{}/{}", name, path), bytes_of(text));
    folder.claim("sources/" + name, {});
    store::OutputFolder::commit(std::array{&folder});
}

}  // namespace dh::daemon::pipelines
