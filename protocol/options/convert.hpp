#pragma once

#include "protocol/options/content.hpp"

namespace dh::protocol {

enum class ConvertFormat : std::uint8_t { mcedit, sponge, sponge3, litematic, structure, vmf, glb };
enum class Liquids : std::uint8_t { solid, skip };
enum class WorldKind : std::uint8_t { solid, empty };
enum class ConverterName : std::uint8_t {
    vmf2mc,
    pk32mc,
    t3d2mc,
    map2mc,
    rbxl2mc,
    wad2mc,
    bsp2mc,
    cod2mc,
    build2mc,
    halo2mc,
    mc2source
};
enum class MaterialProfile : std::uint8_t { css, dev, gmod };
enum class DetailBrushes : std::uint8_t { automatic, all, none };
enum class SlabsAs : std::uint8_t { half, full };
enum class StairsAs : std::uint8_t { steps, slab, full };

constexpr auto names(Of<ConvertFormat> /*tag*/) {
    return std::array{"mcedit", "sponge", "sponge3", "litematic", "structure", "vmf", "glb"};
}

constexpr std::string_view ending_of(ConvertFormat format) {
    return std::array{
        ".schematic", ".schem", ".schem", ".litematic", ".nbt", ".vmf", ".glb"}[static_cast<std::size_t>(format)];
}

constexpr auto names(Of<Liquids> /*tag*/) {
    return std::array{"solid", "skip"};
}

constexpr auto names(Of<WorldKind> /*tag*/) {
    return std::array{"solid", "empty"};
}

constexpr auto names(Of<ConverterName> /*tag*/) {
    return std::array{"vmf2mc", "pk32mc", "t3d2mc",   "map2mc",  "rbxl2mc",  "wad2mc",
                      "bsp2mc", "cod2mc", "build2mc", "halo2mc", "mc2source"};
}

constexpr auto names(Of<MaterialProfile> /*tag*/) {
    return std::array{"css", "dev", "gmod"};
}

constexpr auto names(Of<DetailBrushes> /*tag*/) {
    return std::array{"auto", "all", "none"};
}

constexpr auto names(Of<SlabsAs> /*tag*/) {
    return std::array{"half", "full"};
}

constexpr auto names(Of<StairsAs> /*tag*/) {
    return std::array{"steps", "slab", "full"};
}

struct ConvertOptions : GameOptions {
    std::string file;
    std::optional<std::string> out;
    std::optional<ConvertFormat> format;
    std::optional<std::string> preview;
    std::optional<std::string> map;
    std::optional<int> bsp;
    bool list = false;
    bool info = false;
    bool explain = false;
    /// It brings that converter's defaults.
    std::optional<ConverterName> alias;

    std::optional<double> scale;
    std::optional<std::string> bounds;
    std::optional<std::uint64_t> max_cells;
    bool mirror = false;
    bool flip = false;
    bool no_slabs = false;
    std::optional<int> shell;
    bool no_shell = false;
    std::optional<int> pad;

    std::optional<std::string> blocks;
    std::optional<std::string> palette;

    std::string nodraw_block = "stone";
    std::string default_block = "stone";
    std::string rock_block = "stone";
    Liquids liquids = Liquids::solid;

    bool clip = false;
    bool tools = false;
    bool include_tools = false;
    bool sky = false;
    bool sky_open = false;
    bool no_sky_open = false;
    bool skybox = false;
    bool world_only = false;
    bool no_entities = false;
    bool movers = false;
    bool no_props = false;
    bool no_lights = false;
    bool no_surface_materials = false;
    std::optional<int> max_tiles;
    WorldKind world = WorldKind::solid;
    double alpha = 0.5;
    bool no_collide = false;
    std::vector<std::string> art;
    bool sprites = false;
    bool sprites_blocking = false;
    std::optional<double> sprite_thickness;

    MaterialProfile profile = MaterialProfile::css;
    std::optional<std::string> materials;
    bool dump_materials = false;
    std::optional<std::string> resource_pack;
    DetailBrushes detail = DetailBrushes::automatic;
    double detail_min = 2;
    double texscale = 0.25;
    int lightmap = 16;
    std::string sky_name = "sky_day02_05";
    int spawns = 10;
    std::optional<int> max_height;
    Liquids water = Liquids::solid;
    SlabsAs slabs = SlabsAs::half;
    StairsAs stairs = StairsAs::steps;
    bool no_skybox = false;
    bool no_nodraw = false;
    bool obj = false;
    bool force = false;

    [[nodiscard]] bool is_mirrored() const { return mirror || flip; }
    [[nodiscard]] bool keeps_liquids() const { return liquids == Liquids::solid && water == Liquids::solid; }
    [[nodiscard]] bool keeps_entities() const { return !world_only && !no_entities; }
    /// Source's units to a block of a build.
    [[nodiscard]] double build_scale() const { return scale.value_or(32); }
    [[nodiscard]] bool keeps_tools() const { return tools || include_tools; }
};

constexpr Range layer_counts{0, 256};
constexpr Range level_lengths{1e-4, 1e6};

/// Those that only a level has a use for.
constexpr auto level_fields() {
    using S = ConvertOptions;
    return std::tuple{
        Field{&S::map, {.name = "map", .help = "Which map of a pk3, WAD or GRP.", .placeholder = "name"}},
        Field{&S::bsp, {.name = "bsp", .help = "Which structure BSP of a Halo map.", .range = Range{0, 1024}}},
        Field{&S::no_slabs, {"noSlabs", "Only whole blocks."}},
        Field{&S::shell,
              {.name = "shell",
               .help = "Of a level carved from rock, keep this many blocks around its rooms; 0 keeps all.",
               .range = layer_counts}},
        Field{&S::no_shell, {"noShell", "The same as a shell of 0."}},
        Field{&S::pad, {.name = "pad", .help = "Blocks of rock around such a level's bounds.", .range = layer_counts}},
        Field{&S::blocks,
              {.name = "blocks",
               .help = "A JSON object from texture names, or parts of them, to blocks.",
               .placeholder = "json"}},
        Field{&S::palette,
              {.name = "palette",
               .help = "A JSON object from blocks to [r, g, b], to match colours with.",
               .placeholder = "json"}},
        Field{&S::nodraw_block, {"nodrawBlock", "For brushes with no face that is drawn."}},
        Field{&S::default_block, {"defaultBlock", "For textures with no colour and no telling name."}},
        Field{&S::rock_block, {"rockBlock", "For the rock around a carved level."}},
        Field{&S::clip, {"clip", "Keep clip brushes."}},
        Field{&S::tools, {"tools", "Keep every tool brush."}},
        Field{&S::include_tools, {"includeTools", "The same, and the sky."}},
        Field{&S::sky, {"sky", "Keep the sky's brushes. With a name after it, the same as --sky-name."}},
        Field{&S::sky_open, {"skyOpen", "Leave the sky open, as by default."}},
        Field{&S::no_sky_open, {"noSkyOpen", "Put a roof where a carved level has sky."}},
        Field{&S::skybox, {"skybox", "Keep a Source map's 3D skybox."}},
        Field{&S::world_only, {"worldOnly", "Leave out every brush entity."}},
        Field{&S::no_entities, {"noEntities", "The same."}},
        Field{&S::movers, {"movers", "Keep doors and Unreal's movers, closed."}},
        Field{&S::no_props, {"noProps", "Leave out props and baked-in models."}},
        Field{&S::no_surface_materials, {"noSurfaceMaterials", "Call of Duty: take no materials from the drawn mesh."}},
        Field{&S::max_tiles,
              {.name = "maxTiles",
               .help = "Accepted for cod2mc. Every column is sampled whatever it says.",
               .range = Range{0, 1e9}}},
        Field{&S::world, {"world", "Unreal: whether the level is carved from rock."}},
        Field{&S::alpha,
              {.name = "alpha", .help = "Roblox: leave out parts more transparent than this.", .range = Range{0, 1}}},
        Field{&S::no_collide, {"noCollide", "Roblox: leave out parts that do not collide."}},
        Field{&S::art,
              {.name = "art", .help = "More textures: an ART file, a GRP, a WAD or a pk3.", .placeholder = "file"}},
        Field{&S::sprites, {"sprites", "Build: keep wall and floor sprites."}},
        Field{&S::sprites_blocking, {"spritesBlocking", "Build: keep those of them that block."}},
        Field{
            &S::sprite_thickness,
            {.name = "spriteThickness", .help = "Build: in its units. Default: half a block.", .range = level_lengths}},
    };
}

/// Those that only a build has a use for, when it becomes a map or a mesh.
constexpr auto build_fields() {
    using S = ConvertOptions;
    return std::tuple{
        Field{&S::materials,
              {.name = "materials",
               .help = "VMF: a JSON object from blocks to materials, or to their top, side and bottom.",
               .placeholder = "json"}},
        Field{&S::resource_pack,
              {.name = "resourcePack",
               .help = "Take the blocks' textures from your resource pack or the game's jar.",
               .placeholder = "zip"}},
        Field{&S::detail, {"detail", "VMF: which brushes become func_detail."}},
        Field{&S::detail_min,
              {.name = "detailMin",
               .help = "VMF: with auto, those thinner than this many blocks.",
               .range = layer_counts}},
        Field{&S::texscale,
              {.name = "texscale", .help = "VMF: the scale of the game's textures.", .range = Range{0.01, 100}}},
        Field{&S::lightmap, {.name = "lightmap", .help = "VMF: units to a luxel.", .range = Range{1, 1024}}},
        Field{&S::sky_name, {"skyName", "VMF: its sky."}},
        Field{&S::spawns, {.name = "spawns", .help = "VMF: for each team.", .range = Range{0, 128}}},
        Field{&S::slabs, {"slabs", "The shape of a build's slabs."}},
        Field{&S::stairs, {"stairs", "The shape of a build's stairs."}},
        Field{&S::no_skybox, {"noSkybox", "VMF: no shell of sky around it."}},
        Field{&S::no_nodraw, {"noNodraw", "VMF: give hidden faces their material too."}},
        Field{&S::obj, {"obj", "Also write a build as OBJ and MTL."}},
        Field{&S::force, {"force", "VMF: write it although it would not compile."}},
    };
}

constexpr auto fields(Of<ConvertOptions> /*tag*/) {
    using S = ConvertOptions;
    return std::tuple_cat(
        std::tuple{
            Field{&S::file, {"file", "A level, an archive of levels, a schematic or a world.", Use::optional_argument}},
            Field{&S::out,
                  {.name = "out",
                   .help = "The file or folder to write. Default: beside the input.",
                   .placeholder = "file"}},
            Field{
                &S::format,
                {"format", "Default: by the ending of out; else sponge (version 2) for a level and vmf for a build."}},
            Field{&S::preview, {.name = "preview", .help = "Also draw the result.", .placeholder = "png"}},
            Field{&S::list, {"list", "List the file's maps, and write nothing."}},
            Field{&S::info, {"info", "Say what would be converted, and write nothing."}},
            Field{&S::explain, {"explain", "Also say how the file's structures were found."}},
            Field{&S::alias, {"alias", "Take the defaults of that converter.", Use::context}},
            Field{&S::scale,
                  {.name = "scale",
                   .help = "The level's units to a block. Default: 32; Build 128, Halo 0.4, Roblox and meshes 1.",
                   .range = level_lengths}},
            Field{&S::bounds,
                  {.name = "bounds",
                   .help = "Only this region, in the level's units or the build's blocks.",
                   .placeholder = "x1,y1,z1,x2,y2,z2"}},
            Field{&S::max_cells,
                  {.name = "maxCells",
                   .help = "Refuse a larger grid. Default: what a schematic holds; 8,000,000 for a level's alias.",
                   .range = Range{1, 1e15}}},
            Field{&S::mirror, {"mirror", "Mirror it north to south."}},
            Field{&S::flip, {"flip", "The same."}},
            Field{&S::liquids, {"liquids", "Whether to keep water, lava and slime."}},
            Field{&S::water, {"water", "The same."}},
            Field{&S::no_lights, {"noLights", "Place no light sources."}},
            Field{&S::profile, {"profile", "VMF: the game whose materials and spawns it gets."}},
            Field{&S::dump_materials, {"dumpMaterials", "Print the table of materials as JSON, and write nothing."}},
            Field{&S::max_height,
                  {.name = "maxHeight",
                   .help = "Leave out a build's blocks above this layer.",
                   .range = Range{-4096, 32767}}},
        },
        level_fields(), build_fields(), fields(Of<GameOptions>{}));
}

}  // namespace dh::protocol
