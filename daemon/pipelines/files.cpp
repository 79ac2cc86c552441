#include "daemon/pipelines/files.hpp"

#include <algorithm>

#include "core/archive/content_path.hpp"
#include "core/base/base64.hpp"
#include "core/base/parallel.hpp"
#include "core/store/output_folder.hpp"
#include "core/store/safe_name.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"

namespace dh::daemon::pipelines {

namespace {

using Listed = archive::FileStack::Listed;

constexpr std::uint64_t piece_size = 16 << 20;

[[noreturn]] void throw_not_found(std::string_view path, const archive::FileStack& stack) {
    const auto& layers = stack.layers();
    throw Error{Code::file_missing, "Nothing in {} matches {}.",
                layers.size() == 1 ? layers.front().name : counted(layers.size(), "layer"), path};
}

archive::FoundFile require(const archive::FileStack& stack, std::string_view path, std::size_t first_layer = 0) {
    auto found = stack.find(path, first_layer);
    if (!found) throw_not_found(path, stack);
    return std::move(*found);
}

/// `dh files list addon.gma` means that archive, and no file of that name in the game.
template <class Options>
Options with_archive_as_game(Options options) {
    if (!options.game && source::is_named_as_archive(options.path) && options.cwd &&
        os::is_file(resolve_path(options, options.path, "path")))
        options.game = std::exchange(options.path, {});
    return options;
}

/// An archive can hold both `a` and `a/b`, and names that the output folder keeps for itself.
std::string output_path(const Listed& file, const std::vector<Listed>& all) {
    const auto inside = std::ranges::lower_bound(all, file.path + '/', {}, &Listed::path);
    const bool is_also_folder = inside != all.end() && inside->path.starts_with(file.path + '/');
    return store::safe_path(fmt::format("{}{}{}", store::OutputFolder::is_reserved(file.path) ? "?" : "", file.path,
                                        is_also_folder ? "?" : ""));
}

}  // namespace

protocol::FileList list_files(const protocol::ListFilesOptions& given, WarmState& warm, Progress& progress) {
    const auto options = with_archive_as_game(given);
    const archive::Glob glob{options.path};
    const auto stack = mount_game(options, warm, progress);
    protocol::FileList list;
    for (auto& file : stack.list(glob, progress.stop()))
        list.files.push_back({std::move(file.path), file.size, stack.layers()[file.layer].name});
    return list;
}

protocol::FileCopies which_file(const protocol::FileOptions& options, WarmState& warm, Progress& progress) {
    const auto stack = mount_game(options, warm, progress);
    protocol::FileCopies copies;
    copies.path = archive::content_path(options.path).value_or("");
    for (const auto index : stack.layers_with(copies.path)) {
        const auto& layer = stack.layers()[index];
        const auto size = layer.files->info(copies.path).value_or(archive::FileInfo{}).size;
        copies.layers.push_back({layer.name, layer.owner, layer.location, size, copies.layers.empty()});
    }
    if (copies.layers.empty()) throw_not_found(options.path, stack);
    return copies;
}

protocol::FilePiece read_file(const protocol::ReadFileOptions& options, WarmState& warm, Progress& progress) {
    const auto stack = mount_game(options, warm, progress);
    const auto [file, layer] = require(stack, options.path);
    const auto content = options.offset == 0 ? file.open_verified(progress.stop()) : file.open(progress.stop());
    const auto offset = std::min(options.offset, content.size());

    protocol::FilePiece piece;
    piece.base64 = to_base64(content.read(offset, std::min(piece_size, content.size() - offset)));
    piece.size = content.size();
    piece.revision = Hasher{}.add(stack.layers()[layer].location).add(file.revision()).add(content.size()).finish();
    return piece;
}

protocol::ExtractFilesResult extract_files(const protocol::ExtractFilesOptions& given, WarmState& warm,
                                           Progress& progress) {
    const auto options = with_archive_as_game(given);
    const archive::Glob glob{options.path};
    const auto out = resolve_path(options, options.out, "out");
    progress.plan(2);
    progress.start_step("mount");
    const auto stack = mount_game(options, warm, progress);
    const auto files = stack.list(glob, progress.stop());
    for (const auto& layer : stack.layers()) {
        if (const auto count = layer.files->escaping_count())
            progress.warnings().add("fileUnreadable", layer.name, "{} has {} named to lie outside it, left out.",
                                    layer.name, counted(count, "file"));
    }
    if (files.empty()) throw_not_found(options.path.empty() ? "*" : options.path, stack);
    progress.finish_step(
        fmt::format("{} in {}", counted(files.size(), "file"), counted(stack.layers().size(), "layer")));

    progress.start_step("extract");
    store::OutputFolder folder{out, progress, store::Indexing::off};
    progress.expect_items(files.size());
    parallel_for(files.size(), [&](std::size_t index) {
        const auto& file = files[index];
        progress.warnings().attempt("fileUnreadable", file.path, [&] {
            folder.put(output_path(file, files),
                       require(stack, file.path, file.layer).file.open_verified(progress.stop()).read_all());
        });
        progress.item_done(file.path);
    });
    const auto unreadable = files.size() - folder.paths().size();
    if (unreadable == files.size()) {
        const auto warnings = progress.warnings().all();
        throw Error{Code::file_damaged, "No file could be read. {}",
                    std::ranges::find(warnings, "fileUnreadable", &Warning::code)->message};
    }
    const auto counts = store::OutputFolder::commit(std::array{&folder});
    progress.finish_step(store::describe(counts) + (unreadable > 0 ? fmt::format(", {} unreadable", unreadable) : ""));
    return {to_text(out), to_result(counts), unreadable};
}

}  // namespace dh::daemon::pipelines
