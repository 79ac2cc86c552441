#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/base/progress.hpp"
#include "platforms/source/mount/layer_plan.hpp"
#include "platforms/source/mount/steam.hpp"
#include "platforms/source/mount/warm_content.hpp"

namespace dh::source {

/// What a user typed for a game or a map, and the path that it would be from where they stand.
struct Reference {
    std::string text;
    std::optional<Path> path;
};

struct WorkshopItem {
    std::uint64_t id = 0;
    Path folder;
};

/// What `--game` can name: a game or a folder, an item, or one archive.
using Content = std::variant<Game, WorkshopItem, Path>;

struct Supplier {
    Game game;
    std::size_t files = 0;
};

/// One request's way to the games on this computer.
class Mounter {
public:
    /// `steam_root` replaces the search for Steam.
    Mounter(WarmContent& warm, const std::optional<Path>& steam_root, Progress& progress);

    [[nodiscard]] const Steam& steam() const { return steam_; }
    [[nodiscard]] WarmContent& warm() const { return warm_; }
    [[nodiscard]] Progress& progress() const { return progress_; }

    /// An installed game by its id or alias, else a folder or an archive. Throws `game_missing`.
    [[nodiscard]] Content find(const Reference& reference) const;
    /// By its id or its folder.
    [[nodiscard]] std::optional<WorkshopItem> find_item(const Reference& reference) const;
    /// Garry's Mod, if it is installed.
    [[nodiscard]] std::optional<Game> default_game() const;

    /// What is `in_front`, then each one's content in order, and then the first one's addons.
    [[nodiscard]] std::vector<archive::Layer> mount(const std::vector<Content>& contents,
                                                    const std::vector<Content>& in_front = {}) const;
    /// Without its addons, and without warnings: for looking around.
    [[nodiscard]] archive::FileStack peek_into(const Game& game) const;

    /// A few installed games that between them have what they can of `paths`, the most useful first.
    [[nodiscard]] std::vector<Supplier> find_suppliers(std::vector<std::string> paths) const;

private:
    [[nodiscard]] LayerPlan plan_contents(const std::vector<Content>& contents) const;

    WarmContent& warm_;
    Progress& progress_;
    Steam steam_;
};

/// A single archive, owned by a pallet named after it.
[[nodiscard]] archive::Layer lone_archive_layer(const Path& file);

}  // namespace dh::source
