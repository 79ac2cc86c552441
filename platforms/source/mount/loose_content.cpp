#include "platforms/source/mount/loose_content.hpp"

#include <algorithm>

#include "core/archive/folder.hpp"
#include "core/archive/glob.hpp"
#include "core/base/error.hpp"
#include "core/os/file.hpp"
#include "platforms/source/mount/game_folder.hpp"

namespace dh::source {

std::optional<Path> find_content_file(const Path& path, ContentKind kind) {
    const auto written = to_text(path.relative_path());
    auto stem = std::string_view{written};
    for (const std::string_view ending : {".vvd", ".phy", ".ani", ".vtx", ".dx90", ".dx80", ".sw"}) {
        if (kind == model_files && lower(stem).ends_with(ending)) stem.remove_suffix(ending.size());
    }
    if (kind != model_files && lower(stem).ends_with(".vtf")) stem = without_extension(stem);
    const auto completed = fmt::format("{}{}", stem, kind.extension);
    for (const auto& candidate : {stem == written ? written : completed, completed, written}) {
        if (auto file = os::find_ignoring_case(path.root_path(), candidate); file && os::is_file(*file)) return file;
    }
    return std::nullopt;
}

std::vector<Path> match_content_files(const Path& glob_or_folder, ContentKind kind, Reach reach,
                                      const std::stop_token& stop) {
    auto folder = glob_or_folder;
    std::string pattern;
    for (; archive::has_wildcard(to_text(folder.relative_path())); folder = folder.parent_path())
        pattern.insert(0, '/' + to_text(folder.filename()));
    folder = os::find_ignoring_case(folder.root_path(), to_text(folder.relative_path())).value_or(folder);
    const bool names_files = pattern.rfind('/') == 0 && pattern.ends_with(kind.extension) && !pattern.contains("**");
    const auto depth = names_files || reach == Reach::as_written ? archive::Depth::direct : archive::Depth::all;
    const archive::Glob glob{"./" + pattern};

    std::vector<Path> files;
    archive::Folder{folder, {}}.list("", depth, [&](std::string_view path) {
        throw_if_canceled(stop);
        if (!path.ends_with(kind.extension) || !glob.matches(path)) return;
        if (auto file = os::find_ignoring_case(folder, path)) files.push_back(std::move(*file));
    });
    std::ranges::sort(files);
    return files;
}

ContentHome home_of(const Path& folder, ContentKind kind) {
    const auto has = [](const Path& parent, std::string_view name) {
        return os::find_ignoring_case(parent, name).has_value();
    };
    if (kind == model_files && has(folder, kind.sibling)) return {folder};
    std::optional<Path> nearest;
    for (auto above = folder; above.has_relative_path(); above = above.parent_path()) {
        if (!equals_ignoring_case(to_text(above.filename()), kind.folder)) continue;
        const auto root = above.parent_path();
        if (has_gameinfo(root) || has(root, kind.sibling)) return {root, true, true};
        if (!nearest) nearest = root;
    }
    if (kind == model_files && has(folder.parent_path(), kind.sibling)) return {folder.parent_path()};
    return {nearest, nearest.has_value()};
}

}  // namespace dh::source
