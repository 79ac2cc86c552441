#include "platforms/digitalheaven/pallet_set.hpp"

#include <algorithm>
#include <array>

#include "core/scene/writer.hpp"
#include "platforms/digitalheaven/layout.hpp"

namespace dh::digitalheaven {

namespace {

/// DigitalHeaven's own importer keeps this.
constexpr auto foreign_index_name = "import.dh-import";

/// The claim on a pallet's files that maps elsewhere use. It only grows.
constexpr auto shared_claim = "*";

}  // namespace

PalletSet::PalletSet(const Path& root, const scene::Scene& scene, const std::set<std::string>& owners,
                     Progress& progress)
    : scene_(scene) {
    const auto wanted_id = [&](const std::string& owner) { return owner.empty() ? scene.provenance.pallet : owner; };
    std::map<std::string, std::size_t> attempts{{"", 0}};
    for (const auto& owner : owners) attempts[owner] = 0;
    while (pallets_.empty()) {
        for (const auto& [owner, attempt] : attempts)
            pallets_[ids_[owner] = scene::candidate_name(wanted_id(owner), attempt)];
        for (auto& [id, pallet] : pallets_) pallet = open(root, id, progress);
        const auto taken = std::ranges::find_if(attempts, [&](const auto& entry) { return is_taken(entry.first); });
        if (taken == attempts.end()) break;
        ++taken->second;
        pallets_.clear();
    }
    for (const auto& [owner, id] : ids_) {
        if (id == wanted_id(owner)) continue;
        progress.warnings().add(
            "renamed", id,
            "The pallet {} holds something else of that name, or a map that was edited by hand, so {} is used.",
            wanted_id(owner), id);
    }
}

PalletSet::Pallet PalletSet::open(const Path& root, const std::string& id, Progress& progress) const {
    auto folder = std::make_unique<store::OutputFolder>(root / pallet_folder(id), progress);
    auto manifest = read_manifest(folder->root()).value_or(FoundManifest{.is_ours = true});
    if ((!manifest.is_ours && !folder->index().files.contains(manifest_name)) ||
        os::is_file(folder->root() / foreign_index_name)) {
        throw Error{
            Code::pallet_foreign,
            "The pallet {} in {} was made by hand or by another importer, so it is left alone; choose another --out.",
            id, to_text(folder->root())};
    }
    if (id == id_of("")) {
        manifest.map = scene_.provenance;
        // What earlier imports left there keeps its dependencies, unless it is all about to be replaced.
        const auto& imports = folder->index().imports;
        if (imports.size() == 1 && imports.contains(scene_.name)) manifest.dependencies.clear();
    }
    return {std::move(folder), std::move(manifest)};
}

store::Origin PalletSet::origin_of(const std::string& owner) const {
    if (owner.empty()) return scene_.provenance.origin;
    const auto place = scene_.provenance.owner_places.find(owner);
    return place == scene_.provenance.owner_places.end() ? store::Origin{}
                                                         : store::Origin{place->second, place->second};
}

bool PalletSet::is_taken(const std::string& owner) {
    const auto origin = origin_of(owner);
    for (const auto& [name, earlier] : folder(owner).index().imports) {
        if (owner.empty() == (name == shared_claim)) continue;
        // A Workshop item's maps live together.
        if (owner.empty() && name != scene_.name && scene_.provenance.source == "workshop") continue;
        if (!earlier.origin.is_same_input(origin)) return true;
        // An edited file is kept, and would not fit the others of a changed map.
        if (owner.empty() && earlier.origin.content != origin.content && has_edited_map()) return true;
    }
    return false;
}

bool PalletSet::has_edited_map() {
    const MapPaths paths{scene_.name};
    return std::ranges::any_of(std::array{paths.map, paths.model, paths.lightmap}, [&](const std::string& path) {
        return folder("").holder_of(path) == store::Holder::user;
    });
}

std::vector<std::string> PalletSet::ids() const {
    std::vector<std::string> ids{id_of("")};
    for (const auto& [id, pallet] : pallets_) {
        if (id != id_of("")) ids.push_back(id);
    }
    return ids;
}

std::vector<std::string> PalletSet::barcodes() const {
    std::vector<std::string> barcodes;
    for (const auto& id : ids()) {
        for (const auto& path : pallets_.at(id).folder->paths()) barcodes.push_back(barcode(id_of(""), id, path));
    }
    return barcodes;
}

std::string PalletSet::refer(const std::string& from, const std::string& owner, std::string_view path) {
    if (id_of(from) != id_of(owner)) pallets_.at(id_of(from)).manifest.dependencies.insert(id_of(owner));
    return barcode(id_of(from), id_of(owner), path);
}

void PalletSet::put_manifests() {
    for (auto& [id, pallet] : pallets_) {
        const auto text = manifest_text(id, pallet.manifest.dependencies, pallet.manifest.map);
        pallet.folder->put(manifest_name, bytes_of(text));
    }
}

store::FileCounts PalletSet::commit() {
    for (const auto& [owner, id] : ids_) {
        if (!owner.empty()) folder(owner).extend_claim(shared_claim, origin_of(owner));
    }
    // An edited map file still names what its own import wrote.
    if (folder("").holder_of(MapPaths{scene_.name}.map) == store::Holder::user) {
        folder("").extend_claim(scene_.name, scene_.provenance.origin);
    } else {
        folder("").claim(scene_.name, scene_.provenance.origin);
    }
    const auto own_first = ids();
    std::vector<store::OutputFolder*> folders;
    for (auto id = own_first.rbegin(); id != own_first.rend(); ++id) folders.push_back(pallets_.at(*id).folder.get());
    return store::OutputFolder::commit(folders);
}

}  // namespace dh::digitalheaven
