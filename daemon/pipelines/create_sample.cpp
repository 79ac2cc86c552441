#include "daemon/pipelines/create_sample.hpp"

#include "core/scene/writer.hpp"
#include "daemon/pipelines/caller.hpp"
#include "platforms/source/sample/sample_game.hpp"

namespace dh::daemon::pipelines {

protocol::CreateSampleResult create_sample(const protocol::CreateSampleOptions& options, WarmState& /*warm*/,
                                           Progress& progress) {
    progress.plan(1);
    progress.start_step("sample");
    store::OutputFolder folder{resolve_path(options, options.out, "out") / "sample", progress};
    for (const auto& [path, bytes] : source::sample::sample_game()) folder.put(path, bytes);
    folder.claim("sample", {});
    progress.finish_step(scene::describe(store::OutputFolder::commit(std::array{&folder})));
    return {to_text(folder.root()), to_text(folder.full_path(source::sample::sample_map_path))};
}

}  // namespace dh::daemon::pipelines
