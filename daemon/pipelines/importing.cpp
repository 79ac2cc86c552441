#include "daemon/pipelines/importing.hpp"

#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "platforms/gltf/glb_output.hpp"

namespace dh::daemon::pipelines {

Destination destination_of(const protocol::ImportOptions& options) {
    using enum protocol::OutputFormat;
    auto out = resolve_path(options, options.out, "out");
    if (const auto ending = format_named_by(options, options.out); !is_one_of(ending, {"", ".glb"}))
        throw Error{Code::usage, "Nothing is imported as {}. Name a .glb or a folder.", ending};
    const auto format = options.format.value_or(gltf::names_glb_file(out) ? glb : pallet);
    return {std::move(out), format};
}

store::JobCache cache_for(const protocol::ImportOptions& options, WarmState& warm) {
    using enum store::JobCache::Reuse;
    return {warm.cache, cache_limit(options), options.rebuild ? nothing : all};
}

source::LocatedMap locate(const protocol::ImportMapOptions& options, const source::Mounter& mounter) {
    return source::locate_map(
        {reference_to(options, options.map, "map"), options.pick, named_game(options), extra_games(options)}, mounter);
}

}  // namespace dh::daemon::pipelines
