#include "platforms/digitalheaven/pallet_set.hpp"

#include "core/scene/writer.hpp"
#include "platforms/digitalheaven/pallet_id.hpp"

namespace dh::digitalheaven {

namespace {

/// DigitalHeaven's own importer keeps this.
constexpr auto foreign_index_name = "import.dh-import";

}  // namespace

PalletSet::PalletSet(const Path& root, const scene::Scene& scene, const std::set<std::string>& owners,
                     Progress& progress)
    : scene_(scene) {
    for (std::size_t attempt = 0; pallets_.empty(); ++attempt) {
        own_id_ = scene::candidate_name(scene.provenance.pallet, attempt);
        std::set<std::string> sorted_ids{own_id_};
        for (const auto& owner : owners) sorted_ids.insert(id_of(owner));
        for (const auto& id : sorted_ids) open(root, id, progress);
        if (holds_another_map()) pallets_.clear();
    }
    if (own_id_ != scene.provenance.pallet) {
        progress.warnings().add("renamed", own_id_,
                                "The pallet {} holds another map of this name, so this one is in {}.",
                                scene.provenance.pallet, own_id_);
    }
}

void PalletSet::open(const Path& root, const std::string& id, Progress& progress) {
    auto folder = std::make_unique<store::OutputFolder>(root / pallet_folder(id), progress);
    auto manifest = read_manifest(folder->root());
    const bool is_ours = !manifest || manifest->is_ours || folder->index().files.contains(manifest_name);
    if (!is_ours || os::is_file(folder->root() / foreign_index_name)) {
        throw Error{
            Code::pallet_foreign,
            "The pallet {} in {} was made by hand or by another importer, so it is left alone; choose another --out.",
            id, to_text(folder->root())};
    }

    // What earlier imports left there still has its dependencies, unless it is all about to be replaced.
    const auto& imports = folder->index().imports;
    const bool replaces_all = id == own_id_ && imports.size() == 1 && imports.contains(scene_.name);
    pallets_[id] = {std::move(folder), manifest && !replaces_all ? std::move(manifest->dependencies) : Dependencies{}};
}

bool PalletSet::holds_another_map() {
    const auto& imports = folder("").index().imports;
    const auto earlier = imports.find(scene_.name);
    return earlier != imports.end() && !earlier->second.origin.is_same_input(scene_.provenance.origin);
}

std::vector<std::string> PalletSet::ids() const {
    std::vector<std::string> ids{own_id_};
    for (const auto& [id, pallet] : pallets_) {
        if (id != own_id_) ids.push_back(id);
    }
    return ids;
}

std::vector<std::string> PalletSet::barcodes() const {
    std::vector<std::string> barcodes;
    for (const auto& id : ids()) {
        for (const auto& path : pallets_.at(id).folder->paths()) barcodes.push_back(barcode(own_id_, id, path));
    }
    return barcodes;
}

std::string PalletSet::refer(const std::string& from, const std::string& owner, std::string_view path) {
    if (id_of(from) != id_of(owner)) pallets_.at(id_of(from)).dependencies.insert(id_of(owner));
    return barcode(id_of(from), id_of(owner), path);
}

void PalletSet::put_manifests() {
    for (auto& [id, pallet] : pallets_) {
        const auto text = manifest_text(id, pallet.dependencies, id == own_id_ ? &scene_.provenance : nullptr);
        pallet.folder->put(manifest_name, bytes_of(text));
    }
}

store::FileCounts PalletSet::commit() {
    folder("").claim(scene_.name, scene_.provenance.origin);
    const auto own_first = ids();
    std::vector<store::OutputFolder*> folders;
    for (auto id = own_first.rbegin(); id != own_first.rend(); ++id) folders.push_back(&folder(*id));
    return store::OutputFolder::commit(folders);
}

}  // namespace dh::digitalheaven
