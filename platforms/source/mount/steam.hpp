#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/base/warnings.hpp"
#include "platforms/source/mount/games.hpp"

namespace dh::source {

/// Wherever Steam is usually installed on this system. Few of these exist.
[[nodiscard]] std::vector<Path> usual_steam_roots();

/// Steam's folders as they are now. It is cheap, and made anew for each request.
class Steam {
public:
    Steam(const std::vector<Path>& roots, Warnings& warnings);

    /// The `steamapps` folders, each once. Libraries that are listed but gone are left out.
    [[nodiscard]] const std::vector<Path>& libraries() const { return libraries_; }

    [[nodiscard]] std::optional<Path> app_folder(AppId app) const;
    [[nodiscard]] std::optional<Game> find(const KnownGame& known) const;
    /// The known games in their order, then any other app's folder with a `gameinfo.txt`, then the sourcemods.
    [[nodiscard]] std::vector<Game> games() const;

    /// The folder of each of an app's Workshop items, by id.
    [[nodiscard]] std::map<std::uint64_t, Path> workshop_items(AppId app) const;
    /// In any app's Workshop.
    [[nodiscard]] std::optional<Path> find_workshop_item(std::uint64_t item) const;

private:
    void add_library(const Path& folder);
    [[nodiscard]] std::optional<Path> app_folder_in(const Path& library, AppId app) const;

    Warnings& warnings_;
    std::vector<Path> libraries_;
};

/// The item whose folder this is, under `workshop/content/<app>`.
[[nodiscard]] std::optional<std::uint64_t> workshop_item_in(const Path& folder);

/// All of `text` as a Steam id.
[[nodiscard]] std::optional<std::uint64_t> to_steam_id(std::string_view text);

}  // namespace dh::source
