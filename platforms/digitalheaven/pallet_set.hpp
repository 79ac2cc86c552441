#pragma once

#include <map>
#include <memory>
#include <set>

#include "core/scene/writer.hpp"
#include "platforms/digitalheaven/manifest.hpp"
#include "platforms/digitalheaven/references.hpp"

namespace dh::digitalheaven {

/// The pallets that one import writes into, locked together: a map's own, and those of the content that it uses.
/// Owners are named as assets name them, the map's own pallet by an empty string.
class PalletSet {
public:
    /// When a pallet holds a namesake's content, the next free id is taken. Throws `pallet_foreign` for a pallet that
    /// we did not make.
    PalletSet(Path root, const scene::Scene& scene, const std::set<std::string>& owners, Progress& progress);

    [[nodiscard]] store::OutputFolder& folder(const std::string& owner) { return *pallets_.at(id_of(owner)).folder; }
    /// The map's first.
    [[nodiscard]] std::vector<std::string> ids() const;
    /// Every file put so far, as the map's pallet refers to it.
    [[nodiscard]] std::vector<std::string> barcodes() const;

    /// The barcode for a file of `from` to use, which makes `from` depend on `owner`. Safe from any thread.
    [[nodiscard]] std::string refer(const std::string& from, const std::string& owner, std::string_view path);

    /// Once every reference has been made. Each pallet then declares what any file in it points into, and loses the
    /// derived textures that none names. Throws `pallet_dependency` for a game's that points into an addon's.
    void settle();
    /// The map's own pallet comes last.
    store::FileCounts commit();
    /// After that.
    [[nodiscard]] scene::OutputState state() const;

private:
    struct Pallet {
        std::unique_ptr<store::OutputFolder> folder;
        FoundManifest manifest;
        Dependencies referred;
        /// Of the files that this import does not write.
        References others;
    };

    [[nodiscard]] bool has_map() const { return ids_.contains(""); }
    [[nodiscard]] bool is_maps(const std::string& id) const { return has_map() && id == id_of(""); }
    [[nodiscard]] const std::string& id_of(const std::string& owner) const { return ids_.at(owner); }
    [[nodiscard]] Pallet open(const std::string& id) const;
    [[nodiscard]] store::Origin origin_of(const std::string& owner) const;
    [[nodiscard]] bool is_taken(const std::string& owner);
    [[nodiscard]] bool has_edited_map();
    [[nodiscard]] References read_remaining_files(const std::string& id, Pallet& pallet) const;
    void put_manifest(const std::string& id, Pallet& pallet, const References& references) const;

    Path root_;
    const scene::Scene& scene_;
    Progress& progress_;
    std::map<std::string, std::string> ids_;
    std::map<std::string, Pallet> pallets_;
    std::mutex mutex_;
};

/// What `OutputState::surroundings` would be now, for an import of `files` into those pallets.
[[nodiscard]] Hash read_surroundings(const Path& root, const std::vector<std::string>& ids,
                                     std::span<const Path> files);

}  // namespace dh::digitalheaven
