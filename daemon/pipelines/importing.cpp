#include "daemon/pipelines/importing.hpp"

#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "platforms/gltf/glb_output.hpp"

namespace dh::daemon::pipelines {

Destination destination_of(const protocol::ImportOptions& options) {
    using enum protocol::OutputFormat;
    auto out = resolve_path(options, options.out, "out");
    if (is_one_of(extension_of(out), {".gltf", ".fbx", ".obj"}) && !os::is_folder(out))
        throw Error{Code::usage, "Nothing is imported as {}. Name a .glb or a folder.", extension_of(out)};
    const auto format = options.format.value_or(gltf::names_glb_file(out) ? glb : pallet);
    return {std::move(out), format};
}

store::JobCache cache_for(const protocol::ImportOptions& options, WarmState& warm) {
    using enum store::JobCache::Reuse;
    const std::uint64_t megabytes = options.settings.cache_megabytes.value_or(protocol::default_cache_megabytes);
    return {warm.cache, megabytes << 20, options.rebuild ? nothing : all};
}

source::LocatedMap locate(const protocol::ImportMapOptions& options, const source::Mounter& mounter) {
    return source::locate_map(
        {reference_to(options, options.map, "map"), options.pick, named_game(options), extra_games(options)}, mounter);
}

}  // namespace dh::daemon::pipelines
