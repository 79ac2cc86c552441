#pragma once

#include "protocol/options/content.hpp"

namespace dh::protocol {

enum class MapFormat : std::uint8_t { pallet, glb };

constexpr auto names(Of<MapFormat> /*tag*/) {
    return std::array{"pallet", "glb"};
}

struct ImportMapOptions : GameOptions {
    std::string map;
    std::optional<std::string> pick;
    std::string out = "imported";
    std::optional<MapFormat> format;
    double luxel_scale = 0.98;
};

constexpr auto fields(Of<ImportMapOptions> /*tag*/) {
    using S = ImportMapOptions;
    return std::tuple_cat(
        std::tuple{
            Field{&S::map,
                  {"map", "A map's name or file, an addon or zip that holds it, or a Workshop item's id.",
                   Use::argument}},
            Field{&S::pick,
                  {.name = "pick", .help = "Which map, of an addon that has several.", .placeholder = "name"}},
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
        fields(Of<GameOptions>{}));
}

}  // namespace dh::protocol
