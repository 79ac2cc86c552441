#pragma once

#include "platforms/source/mount/layer_plan.hpp"
#include "platforms/source/mount/steam.hpp"

namespace dh::source {

/// What a game searches, in its own order: its `gameinfo.txt`, and for Garry's Mod then `mount.cfg` and the games that
/// `mountdepots.txt` enables. A folder without a `gameinfo.txt` is itself and its VPKs.
void plan_game_content(LayerPlan& plan, const Game& game, const Steam& steam, Warnings& warnings);

/// A Steam game's installed addons, enabled or not: Workshop items by id, then loose ones by name. They come after all
/// else, so they only fill.
void plan_addons(LayerPlan& plan, const Game& game, const Steam& steam);

/// Where Garry's Mod keeps the legacy items that it has unpacked.
[[nodiscard]] std::string unpacked_items_of(const Game& game);

}  // namespace dh::source
