#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/base/text.hpp"

namespace dh::source {

using AppId = std::uint32_t;

constexpr AppId garrys_mod_app = 4000;
constexpr AppId half_life_2_app = 220;

struct KnownGame {
    std::string_view alias;
    std::string_view id;  ///< Also the pallet that owns its content.
    std::string_view title;
    AppId app = 0;
    std::string_view install_folder;  ///< Under `steamapps/common`, unless its manifest says otherwise.
    std::string_view folder;          ///< Within that, the one with its `gameinfo.txt`.
};

/// Garry's Mod first, then roughly by how often others borrow from them.
[[nodiscard]] std::span<const KnownGame> known_games();

/// By its id, its alias, its folder's name or its Steam app id, or null.
[[nodiscard]] const KnownGame* find_known_game(std::string_view name);

/// A game, a mod, or any folder of content, on this computer.
struct Game {
    std::string alias;
    std::string id;
    std::string title;
    AppId app = 0;  ///< 0 unless Steam installs it.
    Path folder;

    [[nodiscard]] bool is_garrys_mod() const { return app == garrys_mod_app; }
};

[[nodiscard]] Game installed_at(const KnownGame& known, Path folder);

/// The id for content that we know only by its folder. It is the same on every computer.
[[nodiscard]] std::string id_of_folder(const Path& folder);

}  // namespace dh::source
