#pragma once

#include "protocol/options/content.hpp"

namespace dh::protocol {

enum class OutputFormat : std::uint8_t { pallet, glb };

constexpr auto names(Of<OutputFormat> /*tag*/) {
    return std::array{"pallet", "glb"};
}

constexpr auto default_import_folder = "imported";

/// What every import takes.
struct ImportOptions : GameOptions {
    std::string out = default_import_folder;
    std::optional<OutputFormat> format;
    std::optional<int> max_texture_size;
    bool rebuild = false;
};

constexpr auto fields(Of<ImportOptions> /*tag*/) {
    using S = ImportOptions;
    return std::tuple_cat(
        std::tuple{
            Field{&S::out,
                  {.name = "out", .help = "The folder to write into, or a .glb file to write.", .placeholder = "dir"}},
            Field{
                &S::format,
                {"format", "DigitalHeaven pallets, or self-contained GLB. Default: pallet, unless out names a .glb."}},
            Field{&S::max_texture_size,
                  {.name = "maxTextureSize",
                   .help = "Scale textures down to this many pixels a side; 0 leaves them. Default: the setting.",
                   .placeholder = "n",
                   .range = texture_sizes}},
            Field{&S::rebuild, {"rebuild", "Make everything again, whatever the cache and the output hold."}},
        },
        fields(Of<GameOptions>{}));
}

struct ImportMapOptions : ImportOptions {
    std::string map;
    std::optional<std::string> pick;
    bool no_props = false;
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
            Field{&S::no_props, {"noProps", "Leave out the props, and their models."}},
            Field{&S::luxel_scale,
                  {.name = "luxelScale",
                   .help = "How bright one unit of baked light is.",
                   .placeholder = "n",
                   .range = Range{0, 1000}}},
        },
        fields(Of<ImportOptions>{}));
}

/// Of models, or of materials.
struct ImportContentOptions : ImportOptions {
    std::string path;
    std::vector<std::string> more_paths;
};

constexpr auto fields(Of<ImportContentOptions> /*tag*/) {
    return std::tuple_cat(
        std::tuple{
            Field{&ImportContentOptions::path,
                  {"path", "A file, folder or glob, on the disk or in the game; or an addon.", Use::argument}},
            Field{&ImportContentOptions::more_paths, {"morePaths", "More of the same.", Use::optional_argument}}},
        fields(Of<ImportOptions>{}));
}

struct ListImportsOptions : CallerContext {
    std::string out = default_import_folder;
};

constexpr auto fields(Of<ListImportsOptions> /*tag*/) {
    return std::tuple_cat(
        std::tuple{Field{&ListImportsOptions::out,
                         {.name = "out", .help = "The folder that was imported into.", .placeholder = "dir"}}},
        fields(Of<CallerContext>{}));
}

}  // namespace dh::protocol
