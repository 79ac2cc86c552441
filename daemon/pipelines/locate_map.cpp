#include "daemon/pipelines/locate_map.hpp"

#include "core/store/safe_name.hpp"
#include "daemon/pipelines/caller.hpp"
#include "platforms/source/mount/content_folder.hpp"

namespace dh::daemon::pipelines {

namespace {

std::string map_name(std::string file_name) {
    for (const std::string_view extension : {".bz2", ".bsp"}) {
        if (file_name.size() > extension.size() && lower(file_name).ends_with(extension)) {
            file_name.resize(file_name.size() - extension.size());
        }
    }
    return file_name;
}

source::LocatedMap loose_map(archive::StoredFile file, std::string name, std::string_view place,
                             archive::FileStack content) {
    scene::Provenance provenance{.pallet = "local.maps." + store::id_segment(name),
                                 .source = "local",
                                 .origin = {.place = hash_of(bytes_of(place))}};
    return {std::move(file), std::move(name), std::move(content), std::move(provenance)};
}

}  // namespace

source::LocatedMap locate_map(const protocol::ImportMapOptions& options) {
    archive::FileStack content;
    if (options.game)
        content = content.with_in_front(source::mount_content_folder(resolve_path(options, *options.game, "game")));

    const auto name = map_name(to_text(to_path(options.map).filename()));
    const bool is_bare_name = options.map.find_first_of("/\\") == std::string::npos;
    if (is_bare_name && options.game && !(options.cwd && os::is_file(resolve_path(options, options.map, "map")))) {
        for (const auto* extension : {".bsp", ".bsp.bz2"}) {
            if (auto found = content.find("maps/" + name + extension)) {
                const auto place = to_text(os::real_path(to_path(found->file.name())));
                return loose_map(std::move(found->file), name, place, content);
            }
        }
        throw Error{Code::map_not_found, "There is no file {}, and {} has no map of that name.", options.map,
                    *options.game};
    }

    const auto path = resolve_path(options, options.map, "map");
    archive::StoredFile file{archive::Blob::of_file(path, to_text(path.filename()))};
    if (const auto around = options.game ? std::nullopt : source::content_folder_around(path)) {
        content = content.with_in_front(source::mount_content_folder(*around));
    }
    return loose_map(std::move(file), name, to_text(os::real_path(path)), content);
}

}  // namespace dh::daemon::pipelines
