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

constexpr auto map_format = "dhs.map";
constexpr int map_format_version = 1;

/// The files of a map within its pallet.
struct MapPaths {
    explicit MapPaths(const std::string& name) : stem("maps/" + name) {}

    [[nodiscard]] std::string reflection(const std::string& probe) const { return stem + '.' + probe + ".hdr"; }

    std::string stem;
    std::string map = stem + ".map.json";
    std::string model = stem + ".glb";
    std::string lightmap = stem + ".lightmap.hdr";
    std::string light_layers = stem + ".light-layers.hdr";
    std::string light_directions = stem + ".light-directions.png";
    std::string vertex_light = stem + ".vertex-light.hdr";
    std::string sky = stem + ".sky.hdr";
    std::string thumbnail = stem + ".thumbnail.png";
    std::string probes = stem + ".probes.bin";
    std::string visibility = stem + ".visibility.bin";
    std::string report = stem + scene::report_ending;
};

/// How a file of the pallet `from` refers to `path` in `pallet`.
[[nodiscard]] std::string barcode(std::string_view from, std::string_view pallet, std::string_view path);

}  // namespace dh::digitalheaven
