#pragma once

#include "protocol/options/settings.hpp"

namespace dh::protocol {

enum class MapFormat : std::uint8_t { pallet, glb };

constexpr auto names(Of<MapFormat> /*tag*/) {
    return std::array{"pallet", "glb"};
}

struct ImportMapOptions : CallerContext {
    std::string map;
    std::optional<std::string> game;
    std::string out = "imported";
    std::optional<MapFormat> format;
    double luxel_scale = 0.98;
};

constexpr auto fields(Of<ImportMapOptions> /*tag*/) {
    using S = ImportMapOptions;
    return std::tuple_cat(
        std::tuple{
            Field{&S::map, {"map", "A .bsp or .bsp.bz2 file, or the name of a map in the game.", Use::argument}},
            Field{&S::game,
                  {.name = "game",
                   .help = "A folder of content to search behind the map's own. Default: the one that the map is in.",
                   .placeholder = "folder"}},
            Field{&S::out,
                  {.name = "out", .help = "The folder to write into, or a .glb file to write.", .placeholder = "dir"}},
            Field{&S::format,
                  {"format",
                   "DigitalHeaven pallets, or one self-contained GLB. Default: pallet, unless out names a .glb."}},
            Field{&S::luxel_scale,
                  {.name = "luxelScale",
                   .help = "How bright one unit of baked light is.",
                   .placeholder = "n",
                   .range = Range{0, 1000}}},
        },
        fields(Of<CallerContext>{}));
}

}  // namespace dh::protocol
