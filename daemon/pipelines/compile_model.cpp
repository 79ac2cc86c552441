#include "daemon/pipelines/compile_model.hpp"

#include "core/store/output_folder.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/compiling.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "platforms/source/compile/qc/read_qc.hpp"

namespace dh::daemon::pipelines {

namespace {

/// So that a disk that minds letter case gets no `models` beside its `Models`.
std::string spelled_as_in(const Path& root, std::string_view path) {
    Path spelled;
    for (const auto name : split(path, "/")) {
        const bool is_there = os::stamp_of(root / spelled / to_path(name)).has_value();
        const auto other = is_there ? std::nullopt : os::find_ignoring_case(root / spelled, name);
        spelled /= other ? other->filename() : to_path(name);
    }
    return forward_slashes(to_text(spelled));
}

}  // namespace

protocol::CompileModelResult compile_model(const protocol::CompileModelOptions& options, WarmState& warm,
                                           Progress& progress) {
    const auto out = resolve_path(options, options.out, "out");
    auto compiler =
        make_compiler(options, protocol::CompilerChoice::native, make_mounter(options, warm, progress), warm);
    progress.plan(3);
    progress.start_step("read");
    auto model = source::compile::read_qc(resolve_path(options, options.path, "path"), progress);
    protocol::CompileModelResult result{.bones = model.bones.size()};
    model.for_each_mesh([&](const auto& mesh) { result.triangles += mesh.triangles.front().size() / 3; });
    const auto stem = "models/" + lower(model.stem());
    progress.finish_step(fmt::format("{}, {}", counted(result.bones, "bone"), counted(result.triangles, "triangle")));

    progress.start_step("compile");
    keep_sources(options, model, progress);
    const auto files = compiler.compile(std::move(model), progress);
    result.compiler = compiler.back_end();
    result.compiler_reason = compiler.reason();
    progress.finish_step(fmt::format("{}: {}", name_of(result.compiler), result.compiler_reason));

    progress.start_step("write");
    store::OutputFolder folder{out, progress, warm.home.indices_folder()};
    for (const auto& [ending, bytes] : files) {
        const auto path = spelled_as_in(out, stem + ending);
        result.files.push_back(to_text(folder.full_path(path)));
        folder.put(path, bytes);
    }
    // The game refuses a model whose files come from different compiles, so none is written unless all are.
    for (const auto* ending : {".mdl", ".vvd", ".dx90.vtx", ".dx80.vtx", ".sw.vtx", ".vtx", ".phy", ".ani"}) {
        const auto path = spelled_as_in(out, stem + ending);
        if (folder.has_put(path) ? folder.kept_paths().contains(path) : folder.holder_of(path) == store::Holder::user)
            throw Error{Code::usage, "{} was made or changed by something else. Move it away, or choose another out.",
                        to_text(folder.full_path(path))};
    }
    folder.claim(stem, {});
    progress.finish_step(store::describe(store::OutputFolder::commit(std::array{&folder})));
    return result;
}

}  // namespace dh::daemon::pipelines
