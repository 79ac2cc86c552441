#include "platforms/digitalheaven/pallet_set.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_set>

#include "platforms/digitalheaven/layout.hpp"

namespace dh::digitalheaven {

namespace {

/// DigitalHeaven's own importer keeps this.
constexpr auto foreign_index_name = "import.dh-import";

/// The claim on a pallet's files that maps elsewhere use. It only grows.
constexpr auto shared_claim = "*";

void add_surroundings(Hasher& hasher, const Path& pallet_folder, const References& others) {
    hasher.add(std::uint64_t{os::is_file(store::OutputFolder::index_in(pallet_folder))}).add(others.pallets.size());
    for (const auto& [id, file] : others.pallets) hasher.add(id);
}

void require_no_addon(const std::string& id, const Path& pallet_folder, const References& references) {
    for (const auto& [other, file] : references.pallets) {
        if (!is_addons(other)) continue;
        throw Error{Code::pallet_dependency,
                    "{} points the game's pallet {} at the addon's pallet {}; move that file to a pallet of your own.",
                    to_text((pallet_folder / to_path(file)).make_preferred()), id, other};
    }
}

/// By anything in `named`, which has whole barcodes. A texture's settings go with it.
bool is_named(const std::set<std::string>& named, std::string_view id, std::string_view path) {
    return named.contains(fmt::format("{}:{}", id, without_suffix(path, settings_ending)));
}

}  // namespace

PalletSet::PalletSet(Path root, const scene::Scene& scene, const std::set<std::string>& owners, Progress& progress)
    : root_(std::move(root)), scene_(scene), progress_(progress) {
    const auto wanted_id = [&](const std::string& owner) { return owner.empty() ? scene.provenance.pallet : owner; };
    std::map<std::string, std::size_t> attempts;
    if (!scene.provenance.pallet.empty()) attempts[""] = 0;
    for (const auto& owner : owners) attempts[owner] = 0;
    while (pallets_.empty()) {
        for (const auto& [owner, attempt] : attempts) pallets_[ids_[owner] = candidate_name(wanted_id(owner), attempt)];
        for (auto& [id, pallet] : pallets_) pallet = open(id);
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

PalletSet::Pallet PalletSet::open(const std::string& id) const {
    auto folder = std::make_unique<store::OutputFolder>(root_ / pallet_folder(id), progress_);
    auto manifest = read_manifest(folder->root()).value_or(FoundManifest{.is_ours = true});
    if ((!manifest.is_ours && !folder->index().files.contains(manifest_name)) ||
        os::is_file(folder->root() / foreign_index_name)) {
        throw Error{
            Code::pallet_foreign,
            "The pallet {} in {} was made by hand or by another importer, so it is left alone; choose another --out.",
            id, to_text(folder->root())};
    }
    if (is_maps(id)) manifest.map = scene_.provenance;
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
    return std::ranges::any_of(
        std::array{paths.map, paths.model, paths.lightmap, paths.vertex_light},
        [&](const std::string& path) { return folder("").holder_of(path) == store::Holder::user; });
}

std::vector<std::string> PalletSet::ids() const {
    std::vector<std::string> ids;
    if (has_map()) ids.push_back(id_of(""));
    for (const auto& [id, pallet] : pallets_) {
        if (!is_maps(id)) ids.push_back(id);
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
    if (id_of(from) != id_of(owner)) {
        const std::scoped_lock lock{mutex_};
        pallets_.at(id_of(from)).referred.insert(id_of(owner));
    }
    return barcode(id_of(from), id_of(owner), path);
}

/// Those that will be in the pallet, and whose references were not made by this import.
References PalletSet::read_remaining_files(const std::string& id, Pallet& pallet) const {
    const auto& folder = *pallet.folder;
    const auto map_file = is_maps(id) ? MapPaths{scene_.name}.map : "";
    const bool keeps_map = is_maps(id) && folder.holder_of(map_file) == store::Holder::user;
    const auto going = is_maps(id) && !keeps_map ? folder.left_behind(scene_.name) : std::vector<std::string>{};

    std::vector<std::string> others;
    std::vector<std::string> edited;
    std::vector<std::string> leaving;
    for (auto& path : definitions_in(folder.root())) {
        if (folder.kept_paths().contains(path) || (keeps_map && path == map_file)) {
            edited.push_back(std::move(path));
        } else if (!folder.has_put(path) && path != map_file) {
            const bool is_leaving =
                std::ranges::binary_search(going, path) && folder.holder_of(path) == store::Holder::us;
            (is_leaving ? leaving : others).push_back(std::move(path));
        }
    }
    pallet.others = read_references(folder.root(), id, others);
    auto all = read_references(folder.root(), id, edited);
    // What would go stays while one of those names it, and so does what that names.
    for (;; pallet.others.merge(read_references(folder.root(), id, others))) {
        all.merge(pallet.others);
        const auto staying = std::ranges::stable_partition(
            leaving, [&](const std::string& path) { return all.is_complete && !is_named(all.files, id, path); });
        if (staying.empty()) return all;
        others.assign(staying.begin(), staying.end());
        leaving.erase(staying.begin(), staying.end());
    }
}

void PalletSet::put_manifest(const std::string& id, Pallet& pallet, const References& references) const {
    auto& folder = *pallet.folder;
    auto needed = pallet.referred;
    for (const auto& [other, file] : references.pallets) needed.insert(other);
    const auto& declared = pallet.manifest.dependencies;

    auto all = needed;
    std::ranges::copy_if(declared, std::inserter(all, all.end()), [&](const std::string& other) {
        if (!references.is_complete || needed.contains(other)) return true;
        return !read_manifest(root_ / pallet_folder(other)).value_or(FoundManifest{.is_ours = true}).is_ours;
    });
    const auto text = manifest_text(id, all, pallet.manifest.map);
    if (folder.holder_of(manifest_name) != store::Holder::user || folder.holds(manifest_name, hash_of(bytes_of(text))))
        return folder.put(manifest_name, bytes_of(text));

    std::erase_if(needed, [&](const std::string& other) { return declared.contains(other); });
    const auto edited = os::read_file(folder.full_path(manifest_name));
    if (const auto amended = amended_manifest(std::string{chars_of(edited)}, needed, pallet.manifest.map))
        return folder.amend(manifest_name, edited, bytes_of(*amended));
    progress_.warnings().add("undeclaredDependency", id,
                             "The edited {} of {} has no place for its new dependencies; add {} by hand.",
                             manifest_name, id, join({needed.begin(), needed.end()}, ", "));
    folder.amend(manifest_name, edited, edited);
}

void PalletSet::settle() {
    std::map<std::string, References> by_pallet;
    std::set<std::string> named;
    for (auto& [id, pallet] : pallets_) {
        const auto& references = by_pallet[id] = read_remaining_files(id, pallet);
        if (!is_maps(id) && is_games(id)) require_no_addon(id, pallet.folder->root(), references);
        named.insert(references.files.begin(), references.files.end());
    }
    for (auto& [id, pallet] : pallets_) {
        auto& folder = *pallet.folder;
        for (const auto& [path, file] : folder.index().files) {
            const std::string subject{without_suffix(path, settings_ending)};
            if (folder.has_put(subject)) {
                if (!folder.has_put(path)) folder.discard(path);
            } else if (!by_pallet[id].is_complete || is_named(named, id, path)) {
                folder.spare(path);
            } else if (is_derived_texture(subject)) {
                folder.discard(path);
            }
        }
        put_manifest(id, pallet, by_pallet[id]);
    }
}

store::FileCounts PalletSet::commit() {
    for (const auto& [owner, id] : ids_) {
        if (!owner.empty()) folder(owner).extend_claim(shared_claim, origin_of(owner));
    }
    // An edited map file still names what its own import wrote.
    if (has_map() && folder("").holder_of(MapPaths{scene_.name}.map) == store::Holder::user) {
        folder("").extend_claim(scene_.name, scene_.provenance.origin);
    } else if (has_map()) {
        folder("").claim(scene_.name, scene_.provenance.origin);
    }
    const auto own_first = ids();
    std::vector<store::OutputFolder*> folders;
    for (auto id = own_first.rbegin(); id != own_first.rend(); ++id) folders.push_back(pallets_.at(*id).folder.get());
    return store::OutputFolder::commit(folders);
}

scene::OutputState PalletSet::state() const {
    scene::OutputState state{{store::OutputFolder::index_in(pallets_.at(id_of("")).folder->root())}};
    Hasher surroundings;
    for (const auto& id : ids()) {
        const auto& pallet = pallets_.at(id);
        state.files.append_range(std::views::as_rvalue(pallet.folder->full_paths()));
        add_surroundings(surroundings, pallet.folder->root(), pallet.others);
    }
    state.stamps = store::OutputFolder::stamps_of(state.files);
    state.surroundings = surroundings.finish();
    return state;
}

Hash read_surroundings(const Path& root, const std::vector<std::string>& ids, std::span<const Path> files) {
    std::unordered_set<std::basic_string_view<Path::value_type>> own;
    for (const auto& file : files) own.insert(file.native());
    Hasher surroundings;
    for (const auto& id : ids) {
        const auto folder = root / pallet_folder(id);
        auto others = definitions_in(folder);
        std::erase_if(others, [&](const std::string& path) {
            return own.contains((folder / to_path(path)).make_preferred().native());
        });
        add_surroundings(surroundings, folder, read_references(folder, id, others));
    }
    return surroundings.finish();
}

}  // namespace dh::digitalheaven
