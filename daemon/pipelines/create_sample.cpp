#include "daemon/pipelines/create_sample.hpp"

#include "core/store/output_folder.hpp"
#include "daemon/pipelines/caller.hpp"
#include "platforms/digitalheaven/avatars/read_avatar.hpp"
#include "platforms/source/sample/sample_game.hpp"

namespace dh::daemon::pipelines {

protocol::CreateSampleResult create_sample(const protocol::CreateSampleOptions& options, WarmState& /*warm*/,
                                           Progress& progress) {
    progress.plan(1);
    progress.start_step("sample");
    const auto out = resolve_path(options, options.out, "out");
    store::OutputFolder folder{out / "sample", progress};
    store::OutputFolder workspace{out / "workspace", progress};
    for (const auto& [path, bytes] : digitalheaven::sample_pallet())
        workspace.put(fmt::format("{}/{}", digitalheaven::sample_pallet_folder, path), bytes);
    workspace.claim("sample", {});
    for (const auto& [path, bytes] : source::sample::sample_game()) folder.put(path, bytes);
    folder.claim("sample", {});
    progress.finish_step(store::describe(store::OutputFolder::commit(std::array{&folder, &workspace})));
    return {to_text(folder.root()), to_text(folder.full_path(source::sample::sample_map_path)),
            to_text(workspace.root()), digitalheaven::sample_barcode};
}

}  // namespace dh::daemon::pipelines
