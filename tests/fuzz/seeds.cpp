#include <fmt/format.h>

#include "core/archive/deflate.hpp"
#include "core/archive/zip_writer.hpp"
#include "core/base/hash.hpp"
#include "core/os/file.hpp"
#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/formats/vtf.hpp"
#include "platforms/source/sample/model_builder.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/codecs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/maps.hpp"

namespace dh::fuzz {

namespace {

using AddSeed = std::function<void(std::string_view target, Bytes seed)>;

void add_archive_seeds(const AddSeed& add) {
    const test::Files files{{"a.txt", "one"}, {"maps/b.bsp", std::string(100, 'b')}, {"maps/empty", ""}};
    add("gma", test::make_gma("title", files));
    add("gma", test::make_legacy_gma("title", files));
    add("zip", test::make_zip(files));
    const auto content = test::noise(600);
    Buffer deflated;
    archive::append_deflated(deflated, content, archive::Piece::last);
    Buffer lzma{std::string_view{"\x09\x14\x05\x00", 4}};
    lzma.append(test::pack_lzma(content));
    archive::ZipWriter packed;
    packed.add("deflated", content, archive::zip::Method::deflate, deflated);
    packed.add("lzma", content, archive::zip::Method::lzma, lzma);
    add("zip", std::move(packed).finish());

    const test::TempFolder temp;
    for (const test::VpkLayout layout : {test::VpkLayout{1, 0}, {2, 1, 2}}) {
        test::write_vpk(temp.path("a"), files, layout);
        const auto chunk = layout.chunks == 0 ? "" : fmt::format("{}a_000.vpk\n{}", file_mark, temp.read("a_000.vpk"));
        add("vpk", bytes_of(temp.read("a_dir.vpk") + chunk));
    }
}

void add_texture_seeds(const AddSeed& add) {
    for (std::int32_t format = 0; format < 40; ++format) {
        const auto known = source::vtf::pixel_format(format);
        if (!known) continue;
        Buffer file;
        file.put(source::vtf::Header{.width = 4, .height = 4, .format = format, .mip_count = 2});
        file.pad_to_multiple(64);
        file.append(test::noise(2 * image::encoded_size(*known, {4, 4})));
        add("vtf", file);
    }
    // Version 7.6, with a resource for its pixels and one for how they are packed.
    const auto packed = test::pack_zstd(test::noise(64));
    Buffer file;
    file.put(source::vtf::Header{.minor_version = 6, .header_size = 96, .width = 4, .height = 4});
    file.put(std::array<std::uint8_t, 5>{1});
    file.put(std::array<std::uint32_t, 10>{2, 0, 0, 0x435841, 96, 0x30, 108, 8, 93 << 16 | 6,
                                           static_cast<std::uint32_t>(packed.size())});
    file.append(packed);
    add("vtf", file);
}

void add_map_seeds(const AddSeed& add) {
    using namespace source;
    sample::BspBuilder builder{[](Vec3 /*position*/, Vec3 /*normal*/) { return Vec3{1}; }};
    builder.add_panel({{0, 32, 0}, {32, 0, 0}, {0, -32, 0}}, {"sample/tiles"});
    builder.add_panel({{0, 0, 99}, {8, 0, 0}, {0, 8, 0}}, {.name = "tools/toolsskybox", .flags = bsp::surface::sky});
    builder.add_displacement({{32, 32, 0}, {32, 0, 0}, {0, -32, 0}}, {"sample/ground"}, 2,
                             [](Vec2 place) { return bsp::DisplacementVertex{{0, 0, 1}, place.x, 9}; });
    builder.add_brush({Vec3{0}, Vec3{32}});
    builder.add_brush({Vec3{-32}, Vec3{0}}, bsp::contents::liquid);
    builder.add_static_prop("models/a.mdl", {.solid = 6});
    builder.add_entity({{{"classname", "info_player_start"}, {"origin", "8 8 40"}}});
    builder.begin_brush_entity({{{"classname", "func_door"}}});
    builder.add_brush({Vec3{0}, Vec3{8}});
    auto map = builder.build();
    map[bsp::Lump::overlays].put(bsp::Overlay{
        .face_count = 1, .corners = {Vec3{-4, -4, 1}, {-4, 4, 0}, {4, 4, 0}, {4, -4, 0}}, .origin{8, 8, 0}});
    map[bsp::Lump::world_lights].put(bsp::WorldLight{.intensity = Vec3{1}});
    map[bsp::Lump::cubemaps].put(bsp::Cubemap{});
    map[bsp::Lump::leaf_water].put(bsp::LeafWater{});
    map[bsp::Lump::visibility].put(std::array<std::uint32_t, 4>{1, 12, 12, 1});
    map[bsp::Lump::ambient_samples].append(test::noise(28));
    map[bsp::Lump::ambient_ranges] = Buffer{std::string(map[bsp::Lump::leaves].size() / 8, '\0')};
    map[bsp::Lump::ambient_ranges].data()[0] = 1;
    for (const auto* target : {"bsp", "bsp_level"}) add(target, map.serialize());
    map[bsp::Lump::planes] = test::pack_lump(map[bsp::Lump::planes]);
    map.version = 21;
    map.left_4_dead_header = true;
    add("bsp", map.serialize());
    add("bsp", test::pack_bzip2(map.serialize()));
}

void add_model_seeds(const AddSeed& add) {
    for (const int version : {44, 48, 49}) {
        source::sample::ModelSequence swing{.section_frames = version == 44 ? 0 : 2, .is_in_ani = version == 49};
        for (const float step : {0.0F, 0.1F, 0.1F, 0.3F, 0.4F})
            swing.frames.push_back({{}, {{9, 0, step}, {0, 0, step}}});
        const source::sample::ModelSource model{.body_parts = {{{source::sample::box_mesh(Vec3{-1}, Vec3{1}, 1)}}},
                                                .textures = {"sample/tiles"},
                                                .bones = {{}, {"arm", 0}},
                                                .sequences = {swing},
                                                .version = version,
                                                .solid = Box{Vec3{-1}, Vec3{1}}};
        const auto files = source::sample::build_model("models/a", model);
        std::string seed{chars_of(files.at("models/a.mdl"))};
        for (const auto& [path, bytes] : files) {
            if (path != "models/a.mdl") seed += fmt::format("{}{}\n{}", file_mark, path, chars_of(bytes));
        }
        add("mdl", bytes_of(seed));
        add("phy", files.at("models/a.phy"));
    }
}

}  // namespace

void write_seeds(const Path& folder) {
    const AddSeed add = [&](std::string_view target, Bytes seed) {
        test::write_file(folder / target / hash_of(seed).substr(0, 16), seed);
    };
    for (auto* add_some : {add_archive_seeds, add_texture_seeds, add_map_seeds, add_model_seeds}) add_some(add);

    ProgressListener nobody;
    for (const auto& name : test::files_under(folder / "entities")) {
        Progress progress{nobody};
        const Input entities{std::string{chars_of(os::read_file(folder / "entities" / name))}, {}, progress};
        entities.attempt([&] { add("play", bytes_of(map_file_of(entities))); });
    }
}

}  // namespace dh::fuzz
