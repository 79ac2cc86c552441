#pragma once

#include <set>
#include <string>

#include "core/scene/scene.hpp"

namespace dh::digitalheaven {

constexpr auto manifest_name = "pallet.dh";

using Dependencies = std::set<std::string>;

struct FoundManifest {
    bool is_ours = false;
    Dependencies dependencies;
    /// Of the map that it was written for, if any.
    std::optional<scene::Provenance> map;
};

/// Nothing when the folder has none. One that cannot be read is nobody's.
[[nodiscard]] std::optional<FoundManifest> read_manifest(const Path& pallet_folder);

/// A pallet of a game's content has no `map`.
[[nodiscard]] std::string manifest_text(const std::string& id, const Dependencies& dependencies,
                                        const std::optional<scene::Provenance>& map);

/// A manifest that the user edited, with more dependencies and the map's importer version written into its text, so
/// that nothing of theirs is lost. Nothing when there is no place for them.
[[nodiscard]] std::optional<std::string> amended_manifest(std::string text, const Dependencies& added,
                                                          const std::optional<scene::Provenance>& map);

}  // namespace dh::digitalheaven
