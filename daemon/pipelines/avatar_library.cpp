#include "daemon/pipelines/avatar_library.hpp"

#include <set>

#include "core/store/safe_name.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "platforms/digitalheaven/avatars/definition.hpp"
#include "protocol/json.hpp"

namespace dh::protocol {

constexpr auto fields(Of<store::Inputs::Lookup> /*tag*/) {
    using S = store::Inputs::Lookup;
    return std::tuple{Field{&S::folder, {"folder"}}, Field{&S::name, {"name"}}, Field{&S::content, {"content"}},
                      Field{&S::stamp, {"stamp"}}};
}

constexpr auto fields(Of<daemon::pipelines::ExportRecord> /*tag*/) {
    using S = daemon::pipelines::ExportRecord;
    return std::tuple{Field{&S::version, {.name = "version", .range = Range{1, 1}}},
                      Field{&S::file, {"file"}},
                      Field{&S::name, {"name"}},
                      Field{&S::rig, {"rig"}},
                      Field{&S::pick, {"pick"}},
                      Field{&S::inputs, {"inputs"}},
                      Field{&S::flags, {"flags"}},
                      Field{&S::circumstances, {"circumstances"}},
                      Field{&S::hash, {"hash"}},
                      Field{&S::gma, {"gma"}},
                      Field{&S::is_shared, {"shared"}}};
}

}  // namespace dh::protocol

namespace dh::daemon::pipelines {

namespace {

/// It stays the same while the file stays where it is.
std::string id_of_file(const Path& file) {
    return fmt::format("{}-{:.8}", store::id_segment(valid_utf8(to_text(file.stem()))),
                       hash_of(bytes_of(to_text(os::real_path(file)))));
}

std::optional<ExportRecord> read_record(const Path& file) {
    try {
        return protocol::from_json<ExportRecord>(parse_json(chars_of(os::read_file(file)), "A record"));
    } catch (const Error&) {
        return std::nullopt;  // Its avatar was never exported, as far as we can tell.
    }
}

void find_avatar_files(const Path& folder, int depth, std::set<Path>& files) {
    for (const auto& [name, kind] : os::list_folder(folder)) {
        const auto path = folder / to_path(name);
        if (kind == os::FileKind::folder && depth > 0) find_avatar_files(path, depth - 1, files);
        if (kind == os::FileKind::file &&
            is_one_of(extension_of(path), {".vrm", ".glb", ".gltf", ".fbx", ".unitypackage"}))
            files.insert(os::real_path(path));
    }
}

}  // namespace

AvatarLibrary::AvatarLibrary(const protocol::CallerContext& caller, const WarmState& warm, Warnings& warnings)
    : caller_(caller),
      warnings_(warnings),
      workspace_(to_path(caller.settings.workspace_root.value_or(""))),
      folder_(caller.settings.avatars_folder ? resolve_path(caller, *caller.settings.avatars_folder, "avatarsFolder")
                                             : warm.home.folder / "avatars"),
      records_(warm.home.exports_folder()) {}

digitalheaven::Shelf& AvatarLibrary::shelf() {
    return shelf_ ? *shelf_ : shelf_.emplace(workspace_, warnings_);
}

AvatarSource AvatarLibrary::source_at(const Path& file) {
    if (!lower(to_text(file)).ends_with(digitalheaven::avatar_ending)) return {id_of_file(file), file};
    const auto barcode = shelf().add_pallet_of(file);
    const auto known = shelf().avatars().find(barcode.text());
    const bool is_workspaces = known != shelf().avatars().end() && os::real_path(known->second) == os::real_path(file);
    return {is_workspaces ? barcode.text() : id_of_file(file), file, barcode};
}

AvatarSource AvatarLibrary::locate(const std::string& text) {
    if (caller_.cwd || to_path(text).is_absolute()) {
        if (const auto file = resolve_path(caller_, text, "avatar"); os::is_file(file)) return source_at(file);
    }
    // A drive's letter is no pallet.
    if (const auto colon = text.find(':'); colon != std::string::npos && colon > 1) {
        if (!os::is_folder(workspace_))
            throw Error{Code::workspace_missing, "There is no workspace at {}. DH_WORKSPACE can name it.",
                        to_text(workspace_)};
        auto barcode = digitalheaven::Barcode{}.to(text);
        barcode.path = forward_slashes(barcode.path);
        for (const auto& [id, file] : shelf().avatars()) {
            if (is_one_of(lower(id),
                          {lower(barcode.text()), lower(barcode.text()).append(digitalheaven::avatar_ending)}))
                return {id, file, barcode.to(id)};
        }
        throw Error{Code::avatar_not_found, "The pallet in {} has no avatar {}.",
                    to_text(shelf().folder_of(barcode.pallet)), barcode.path};
    }
    for (const auto& source : all()) {
        if (source.id == text) return source;
    }
    throw Error{Code::avatar_not_found, "{} is no file, no barcode, and no id that dh list avatars shows.", text};
}

std::vector<AvatarSource> AvatarLibrary::all() {
    std::map<std::string, AvatarSource> by_id;
    for (const auto& [id, file] : shelf().avatars()) by_id[id] = {id, file, digitalheaven::Barcode{}.to(id)};
    std::set<Path> files;
    find_avatar_files(folder_, 3, files);
    for (const auto& entry : os::list_folder(records_)) {
        if (const auto record = read_record(records_ / to_path(entry.name));
            record && os::is_file(to_path(record->file)))
            files.insert(to_path(record->file));
    }
    for (const auto& file : files) {
        warnings_.attempt("badAvatar", to_text(file), [&] {
            const auto source = source_at(file);
            by_id.emplace(source.id, source);
        });
    }
    std::vector<AvatarSource> sources;
    sources.reserve(by_id.size());
    for (auto& [id, source] : by_id) sources.push_back(std::move(source));
    return sources;
}

std::optional<ExportRecord> AvatarLibrary::record_of(const AvatarSource& source) const {
    return read_record(records_ / to_path(id_of_file(source.file) + ".json"));
}

void AvatarLibrary::remember(const AvatarSource& source, const ExportRecord& record) const {
    os::create_folders(records_, os::Access::owner_only);
    os::replace_file(records_ / to_path(id_of_file(source.file) + ".json"), bytes_of(protocol::json_text(record)));
}

}  // namespace dh::daemon::pipelines
