#include "platforms/digitalheaven/avatars/shelf.hpp"

#include "core/os/file.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/digitalheaven/avatars/definition.hpp"
#include "platforms/digitalheaven/manifest.hpp"

namespace dh::digitalheaven {

namespace {
constexpr int deepest_folder = 24;
}

Barcode Barcode::to(std::string_view reference) const {
    const auto colon = reference.find(':');
    return {colon == std::string_view::npos ? pallet : lower(reference.substr(0, colon)),
            std::string{reference.substr(colon + 1)}};
}

Shelf::Shelf(Path workspace, Warnings& warnings) : workspace_(std::move(workspace)), warnings_(warnings) {
    // The second held the sources in older workspaces.
    for (const auto* name : {"Source", "Pallets"}) {
        if (const auto folder = os::find_ignoring_case(workspace_, name)) scan(*folder, {}, 0);
    }
}

std::optional<std::string> Shelf::add_pallet(const Path& folder) {
    const auto manifest = os::find_ignoring_case(folder, manifest_name);
    std::optional<std::string> id;
    if (!manifest) return id;
    warnings_.attempt("badManifest", to_text(*manifest), [&] {
        const auto json = read_definition(archive::Blob::of_file(*manifest, to_text(*manifest)));
        if (!member(json, "id").is_string()) throw Error{Code::file_damaged, "{} has no id.", to_text(*manifest)};
        id = folders_.emplace(lower(member(json, "id").get<std::string>()), folder).first->first;
    });
    return id;
}

void Shelf::scan(const Path& folder, std::optional<Barcode> within, int depth) {
    const auto entries = os::list_folder(folder);
    if (std::ranges::any_of(entries,
                            [](const auto& entry) { return equals_ignoring_case(entry.name, manifest_name); })) {
        const auto id = add_pallet(folder);
        // An import's pallet has thousands of files, and no avatar.
        if (!id || folders_[*id] != folder || read_manifest(folder).value_or(FoundManifest{}).is_ours) return;
        within = {*id, ""};
    }
    for (const auto& [name, kind] : entries) {
        if (kind == os::FileKind::folder && !name.starts_with('.') && depth < deepest_folder) {
            scan(folder / to_path(name), within ? std::optional{within->to(within->path + name + '/')} : within,
                 depth + 1);
        } else if (within && lower(name).ends_with(avatar_ending)) {
            avatars_[within->text() + name] = folder / to_path(name);
        }
    }
}

Barcode Shelf::add_pallet_of(const Path& file) {
    for (auto folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        const auto id = add_pallet(folder);
        if (!id) continue;
        folders_[*id] = folder;
        for (const auto& entry : os::list_folder(folder.parent_path())) {
            if (entry.kind == os::FileKind::folder)
                std::ignore = add_pallet(folder.parent_path() / to_path(entry.name));
        }
        auto path = to_text(file.lexically_relative(folder));
        path = forward_slashes(path);
        return {*id, path};
    }
    throw Error{Code::avatar_unreadable, "{} is in no pallet: no folder above it has a {} with an id.", to_text(file),
                manifest_name};
}

const Path& Shelf::folder_of(const std::string& pallet) const {
    if (const auto found = folders_.find(pallet); found != folders_.end()) return found->second;
    for (const auto* folder : {"Pallets", "Build"}) {
        if (const auto compiled = os::find_ignoring_case(workspace_ / folder, store::safe_name(pallet + ".pallet")))
            throw Error{Code::avatar_unreadable, "{}", compiled_pallet_advice(*compiled)};
    }
    throw Error{Code::avatar_not_found, "There is no pallet {} in {}.", pallet, to_text(workspace_ / "Source")};
}

std::string compiled_pallet_advice(const Path& file) {
    return fmt::format(
        "{} is a compiled pallet, whose layout is not public. Put its source folder, the one with {}, in the "
        "workspace's Source folder, or export its GLB, FBX or VRM.",
        to_text(file), manifest_name);
}

std::optional<archive::Blob> PalletFiles::find(const Barcode& file) const {
    const auto found = inputs.find(shelf.folder_of(file.pallet), file.path, progress.stop());
    return found ? std::optional{found->slice(0, found->size(), file.text())} : std::nullopt;
}

archive::Blob PalletFiles::open(const Barcode& file) const {
    auto found = find(file);
    if (!found) throw Error{Code::file_missing, "The pallet {} has no {}.", file.pallet, file.path};
    return std::move(*found);
}

Json PalletFiles::json(const Barcode& file) const {
    return read_definition(open(file));
}

Json PalletFiles::flattened(const Barcode& file, int depth) const {
    check_nesting(file, depth);
    auto own = json(file);
    for (const auto& entry : own.items()) {
        if (!equals_ignoring_case(entry.key(), "textures")) continue;
        for (auto& reference : entry.value()) {
            if (reference.is_string()) reference = file.to(reference.get<std::string>()).text();
        }
    }
    if (!member(own, "inherits").is_string()) return own;
    auto whole = flattened(file.to(member(own, "inherits").get<std::string>()), depth + 1);
    merge_over(whole, own);
    return whole;
}

void check_nesting(const Barcode& file, int depth) {
    constexpr int deepest = 16;
    if (depth > deepest)
        throw Error{Code::file_damaged, "{} inherits or imports itself, or nests over {} deep.", file.text(), deepest};
}

}  // namespace dh::digitalheaven
