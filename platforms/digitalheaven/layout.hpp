#pragma once

#include <string>
#include <string_view>

#include "core/base/text.hpp"
#include "core/scene/writer.hpp"

namespace dh::digitalheaven {

/// An imported pallet's folder under the pallets' root: its id's first two parts, then the rest as one name, so that
/// no pallet lies inside another.
[[nodiscard]] Path pallet_folder(std::string_view id);

/// Whether a pallet holds what one player added to a game.
[[nodiscard]] bool is_addons(std::string_view id);
/// Whether an asset's owner is a game, whose pallet may depend on no addon's.
[[nodiscard]] bool is_games(std::string_view owner);

constexpr auto settings_ending = ".dh-tex-settings";
/// `textures/<name>.<8 hex digits>.<kind>.png`
[[nodiscard]] bool is_derived_texture(std::string_view path);

/// The files of a map within its pallet.
struct MapPaths {
    explicit MapPaths(const std::string& name)
        : map("maps/" + name + ".map.json"),
          model("maps/" + name + ".glb"),
          lightmap("maps/" + name + ".lightmap.hdr"),
          vertex_light("maps/" + name + ".vertex-light.hdr"),
          report("maps/" + name + scene::report_ending) {}

    std::string map;
    std::string model;
    std::string lightmap;
    std::string vertex_light;
    std::string report;
};

/// How a file of the pallet `from` refers to `path` in `pallet`.
[[nodiscard]] std::string barcode(std::string_view from, std::string_view pallet, std::string_view path);

}  // namespace dh::digitalheaven
