#include "daemon/pipelines/caller.hpp"

#include "core/base/error.hpp"
#include "core/os/file.hpp"

namespace dh::daemon {

Path resolve_path(const protocol::CallerContext& caller, std::string_view path, std::string_view option) {
    const auto joined = to_path(caller.cwd.value_or("")) / to_path(path);
    if (path.empty() || to_text(joined).contains('\0')) {
        throw Error{Code::invalid_params, "{} is not a path.", option};
    }
    if (!joined.is_absolute()) {
        throw Error{Code::invalid_params, "{} is the relative path {}, so the request needs an absolute cwd.", option,
                    path};
    }
    Path resolved = joined.root_path();
    for (const auto& part : joined.relative_path()) {
        if (part == "..") {
            // The folder above a link is the one above its target.
            resolved = os::real_path(resolved).parent_path();
        } else if (!part.empty() && part != ".") {
            resolved /= part;
        }
    }
    return resolved.make_preferred();
}

std::string format_named_by(const protocol::CallerContext& caller, std::string_view out) {
    const auto path = resolve_path(caller, out, "out");
    auto ending = extension_of(path);
    const bool is_known = is_one_of(
        ending, {".7z",        ".blend", ".bsp", ".fbx", ".glb", ".gltf", ".gma", ".grp",  ".litematic", ".map",
                 ".mdl",       ".nbt",   ".obj", ".pk3", ".png", ".qc",   ".rar", ".rbxl", ".rbxlx",     ".schem",
                 ".schematic", ".smd",   ".t3d", ".vmf", ".vpk", ".vrm",  ".wad", ".zip"});
    return is_known && !last_name(out).empty() && !os::is_folder(path) ? ending : "";
}

}  // namespace dh::daemon
