#pragma once

#include <optional>

#include "core/archive/file_stack.hpp"
#include "platforms/source/mount/games.hpp"

/// What each layer is called, and which pallet owns it: the one of whoever made its bytes.
namespace dh::source {

/// A folder or VPK that `game` searches.
[[nodiscard]] archive::Layer game_layer(const Game& game, const Path& place);
/// A folder or archive in an `addons` or `custom` folder.
[[nodiscard]] archive::Layer addon_layer(const Path& place);
[[nodiscard]] archive::Layer workshop_layer(std::uint64_t item);

[[nodiscard]] std::optional<std::uint64_t> workshop_item_of(const archive::Layer& layer);
[[nodiscard]] bool is_download(const archive::Layer& layer);
/// Whether an owner is one that only this computer knows.
[[nodiscard]] bool is_local(std::string_view owner);

}  // namespace dh::source
