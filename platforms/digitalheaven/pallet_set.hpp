#pragma once

#include <map>
#include <memory>
#include <set>

#include "core/store/output_folder.hpp"
#include "platforms/digitalheaven/manifest.hpp"

namespace dh::digitalheaven {

/// The pallets that one import writes into, locked together: its own, and those of the content that it uses. Owners
/// are named as assets name them, the import's own pallet by an empty string.
class PalletSet {
public:
    /// When a pallet holds a namesake's content, the next free id is taken. Throws `pallet_foreign` for a pallet that
    /// we did not make.
    PalletSet(const Path& root, const scene::Scene& scene, const std::set<std::string>& owners, Progress& progress);

    [[nodiscard]] store::OutputFolder& folder(const std::string& owner) { return *pallets_.at(id_of(owner)).folder; }
    [[nodiscard]] std::vector<std::string> ids() const;
    /// Every file put so far, as the import's own pallet refers to it.
    [[nodiscard]] std::vector<std::string> barcodes() const;

    /// The barcode for a file of `from` to use, which makes `from` depend on `owner`.
    [[nodiscard]] std::string refer(const std::string& from, const std::string& owner, std::string_view path);

    /// Once every reference has been made.
    void put_manifests();
    /// The import's own pallet comes last.
    store::FileCounts commit();

private:
    struct Pallet {
        std::unique_ptr<store::OutputFolder> folder;
        FoundManifest manifest;
    };

    [[nodiscard]] const std::string& id_of(const std::string& owner) const { return ids_.at(owner); }
    [[nodiscard]] Pallet open(const Path& root, const std::string& id, Progress& progress) const;
    [[nodiscard]] store::Origin origin_of(const std::string& owner) const;
    [[nodiscard]] bool is_taken(const std::string& owner);
    [[nodiscard]] bool has_edited_map();

    const scene::Scene& scene_;
    std::map<std::string, std::string> ids_;
    std::map<std::string, Pallet> pallets_;
};

}  // namespace dh::digitalheaven
