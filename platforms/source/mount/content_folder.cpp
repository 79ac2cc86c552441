#include "platforms/source/mount/content_folder.hpp"

#include <algorithm>

#include "core/archive/folder.hpp"
#include "core/base/error.hpp"
#include "core/os/file.hpp"
#include "core/store/safe_name.hpp"

namespace dh::source {

archive::Layer mount_content_folder(const Path& folder) {
    if (!os::is_folder(folder)) throw Error{Code::game_missing, "There is no folder {}.", to_text(folder)};
    const auto name = to_text(os::real_path(folder).filename());
    return {name, "local.games." + store::id_segment(name), std::make_shared<archive::Folder>(folder),
            hash_of(bytes_of(to_text(os::real_path(folder))))};
}

std::optional<Path> content_folder_around(const Path& map) {
    if (!equals_ignoring_case(to_text(map.parent_path().filename()), "maps")) return std::nullopt;
    auto folder = map.parent_path().parent_path();
    const bool has_content = std::ranges::any_of(os::list_folder(folder), [](const os::FolderEntry& entry) {
        return equals_ignoring_case(entry.name, "materials");
    });
    return has_content ? std::optional{std::move(folder)} : std::nullopt;
}

}  // namespace dh::source
