#pragma once

#include <string_view>

/// How the ids of addons begin. A game's pallet may never depend on one.
namespace dh::scene {

constexpr std::string_view workshop_owner_prefix = "com.steamcommunity.workshop.";
constexpr std::string_view download_owner_prefix = "local.downloads.";
constexpr std::string_view addon_owner_prefix = "local.addons.";

}  // namespace dh::scene
