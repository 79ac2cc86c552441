#pragma once

#include <optional>
#include <vector>

#include "core/base/warnings.hpp"
#include "platforms/source/mount/games.hpp"

/// Telling from a folder what it is.
namespace dh::source {

constexpr auto gameinfo_name = "gameinfo.txt";

/// Whether a folder or VPK set of this lower-case name is a translation, or the low-violence art.
[[nodiscard]] bool is_regional(std::string_view name);

[[nodiscard]] bool has_gameinfo(const Path& folder);
/// The subfolders that have one.
[[nodiscard]] std::vector<Path> game_folders_in(const Path& parent);

/// The known game whose content a folder of this name holds: `hl2`, `hl2_english`, `portal2_dlc1`. Or null.
[[nodiscard]] const KnownGame* known_owner_of(const Path& folder);

[[nodiscard]] Game unknown_game_in(const Path& folder, Warnings& warnings);
/// A folder that the user named: a game's, the install that holds a game's, or any folder of content.
[[nodiscard]] Game game_in(const Path& folder, Warnings& warnings);

struct Surroundings {
    /// The folder whose `maps` holds the map, when it has content and is no game's.
    std::optional<Path> content;
    /// The game that it is installed in, also through `download`, `custom` or `addons`.
    std::optional<Path> game;
};

[[nodiscard]] Surroundings surroundings_of(const Path& map);
/// The same, from the folder that holds `maps`, `models` or `materials`.
[[nodiscard]] Surroundings surroundings_of_content(const Path& folder);

}  // namespace dh::source
