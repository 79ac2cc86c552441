// Levels and builds. They go on to cells or brushes, few enough to be quick.
#include "core/level/reading.hpp"
#include "core/voxels/reach.hpp"
#include "core/voxels/voxelize.hpp"
#include "daemon/pipelines/level_formats.hpp"
#include "platforms/minecraft/build_schematic.hpp"
#include "platforms/minecraft/kinds.hpp"
#include "platforms/minecraft/old_ids.hpp"
#include "platforms/minecraft/read_schematic.hpp"
#include "platforms/minecraft/resource_pack.hpp"
#include "platforms/minecraft/restore.hpp"
#include "platforms/source/vmf/map.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/files.hpp"

namespace dh::fuzz {

namespace {

void convert_level(Input& input, std::string name) {
    const auto content = input.content();
    level::Reading reading{input.blob(std::move(name)), input.progress, {.source = true, .sprites = true}};
    reading.pick_number = 0;
    reading.content = [&]() -> auto& { return content; };
    reading.companions = [&](std::initializer_list<std::string_view> endings) {
        std::vector<archive::Blob> files;
        for (const auto& [path, bytes] : input.others) {
            if (is_one_of(to_text(to_path(path).extension()), endings)) files.emplace_back(Buffer{bytes}, path);
        }
        return files;
    };
    daemon::pipelines::read_level(reading);

    auto& level = reading.level;
    const minecraft::BlockChooser chooser{{}, "", "", false, input.progress.warnings()};
    std::vector<minecraft::BlockChoice> choices;
    choices.reserve(level.materials.size());
    for (const auto& material : level.materials) choices.push_back(chooser.choose(material));
    if (reading.source) {
        std::ignore = minecraft::restore_build(std::move(level), *reading.source, choices, {});
        return;
    }
    constexpr double side = 12;
    auto placement = voxels::place_grid(level, level.usual_scale * level.units, {});
    if (!placement) return;
    const auto longest = std::max({placement->size.x, placement->size.y, placement->size.z, side});
    placement = voxels::place_grid(level, placement->scale * longest / side, {});
    if (!placement || placement->cells() > 100'000) return;
    auto cells = voxels::widen_openings(voxels::voxelize(level, *placement, {}), {});
    if (level.rock) cells = voxels::trim_rock(cells, level, level.rock->shell, {});
    minecraft::BuildOptions how;
    if (level.start) how.start = placement->place(*level.start);
    for (const auto light : level.lights) how.lights.push_back(placement->place(light));
    std::ignore = minecraft::build_schematic(cells, choices, how, {});
}

/// Its reader is chosen by its content, so these targets differ only in their seeds.
void fuzz_level(Input& input) {
    convert_level(input, "level");
}

void fuzz_obj(Input& input) {
    convert_level(input, "level.obj");
}

void convert_build(minecraft::Schematic blocks) {
    using enum protocol::ConvertFormat;
    if (blocks.cells.cells() > 5000 || blocks.blocks() == 0) return;
    const protocol::ConvertOptions options;
    auto build = minecraft::build_of(blocks, options, {});
    const auto reach = voxels::settle(build, {});
    const auto brushes = voxels::make_brushes(build, std::vector<voxels::Look>(build.kinds.size()), {});
    static const source::vmf::MaterialTable table{protocol::MaterialProfile::dev, ""};
    std::ignore = source::vmf::make_map(build, brushes, reach.floor, {{"wall"}}, table, options);
    std::ignore = minecraft::give_old_ids(blocks);
    const std::array formats{mcedit, sponge, sponge3, litematic, structure};
    std::ignore = minecraft::write_schematic(blocks, formats[blocks.blocks() % formats.size()], "a", {});
}

void fuzz_schematic(Input& input) {
    const auto file = input.blob("a.schem");
    if (minecraft::looks_like_nbt(file)) convert_build(minecraft::read_schematic(file, {}).blocks.schematic);
}

void fuzz_region(Input& input) {
    const voxels::Cuboid box{{0, -4, 0}, {20, 4, 8}};
    convert_build(minecraft::read_world(input.on_disk("r.0.0.mca"), box, {}).blocks.schematic);
}

void fuzz_tables(Input& input) {
    const auto slab = minecraft::kind_of(minecraft::BlockState::of("minecraft:oak_slab[type=top]"));
    const auto choose = [&](std::string_view blocks, std::string_view palette) {
        const minecraft::BlockChooser chooser{{}, blocks, palette, false, input.progress.warnings()};
        std::ignore = chooser.choose({.name = "brick", .color = level::known_color(Vec3{0.5})});
    };
    input.attempt([&] { choose(input.bytes, ""); });
    input.attempt([&] { choose("", input.bytes); });
    std::ignore = source::vmf::MaterialTable{protocol::MaterialProfile::dev, input.bytes}.entry_for(slab);
}

void fuzz_resource_pack(Input& input) {
    const minecraft::ResourcePack pack{test::layer_of("", input.others).files, "pack"};
    std::ignore = pack.textures_of(minecraft::kind_of(minecraft::BlockState::of(input.bytes)));
}

}  // namespace

std::span<const Target> level_targets() {
    static constexpr auto targets = std::to_array<Target>({
        {"bsp_level", fuzz_level},
        {"vmf", fuzz_level},
        {"map", fuzz_level},
        {"quake", fuzz_level},
        {"quake2", fuzz_level},
        {"quake3", fuzz_level},
        {"call_of_duty", fuzz_level},
        {"wad", fuzz_level},
        {"build", fuzz_level},
        {"t3d", fuzz_level},
        {"roblox", fuzz_level},
        {"halo", fuzz_level},
        {"obj", fuzz_obj},
        {"schematic", fuzz_schematic},
        {"region", fuzz_region},
        {"tables", fuzz_tables},
        {"resource_pack", fuzz_resource_pack},
    });
    return targets;
}

}  // namespace dh::fuzz
