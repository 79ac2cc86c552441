#pragma once

#include <map>

#include "core/avatar/reading.hpp"
#include "core/store/inputs.hpp"

namespace dh::digitalheaven {

constexpr std::string_view avatar_ending = ".dh-avatar";

/// A file of a pallet.
struct Barcode {
    std::string pallet;
    std::string path;

    [[nodiscard]] std::string text() const { return pallet + ':' + path; }
    /// What a file in the same pallet means by `reference`.
    [[nodiscard]] Barcode to(std::string_view reference) const;
};

/// The source pallets of a workspace, by the ids in their manifests.
class Shelf {
public:
    Shelf(Path workspace, Warnings& warnings);

    /// Adds the pallet that a file is in, in front of any with its id, and the pallets beside that one.
    [[nodiscard]] Barcode add_pallet_of(const Path& file);

    /// Throws `avatar_not_found`, saying what to do if the pallet is there only compiled.
    [[nodiscard]] const Path& folder_of(const std::string& pallet) const;
    [[nodiscard]] const std::map<std::string, Path>& avatars() const { return avatars_; }

private:
    [[nodiscard]] std::optional<std::string> add_pallet(const Path& folder);
    void scan(const Path& folder, std::optional<Barcode> within, int depth);

    Path workspace_;
    Warnings& warnings_;
    std::map<std::string, Path> folders_;
    std::map<std::string, Path> avatars_;
};

/// What to tell whoever gave us a `.pallet`.
[[nodiscard]] std::string compiled_pallet_advice(const Path& file);

/// The files of a shelf's pallets, for one reading of an avatar.
struct PalletFiles {
    const Shelf& shelf;
    store::Inputs& inputs;
    Progress& progress;

    [[nodiscard]] std::optional<archive::Blob> find(const Barcode& file) const;
    [[nodiscard]] archive::Blob open(const Barcode& file) const;
    [[nodiscard]] Json json(const Barcode& file) const;
    /// Laid over what it `inherits`. Its `textures` become whole barcodes.
    [[nodiscard]] Json flattened(const Barcode& file, int depth = 0) const;
};

/// Throws past a depth that only a cycle reaches.
void check_nesting(const Barcode& file, int depth);

}  // namespace dh::digitalheaven
