#include <glm/gtc/packing.hpp>

#include "core/image/channels.hpp"
#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/sample/model_builder.hpp"
#include "tests/support/level.hpp"

namespace dh::source {
namespace {

using namespace test;

constexpr std::int32_t vtf_bgra8 = 12;
constexpr std::int32_t vtf_half_floats = 24;

/// Four pixels a side, all alike.
std::string texture_of(std::int32_t format, auto pixel, std::uint32_t flags = 0) {
    Buffer file;
    file.put(vtf::Header{.width = 4, .height = 4, .flags = flags, .format = format});
    file.pad_to_multiple(64);
    for (int count = 0; count < (flags == vtf::flag::cubemap ? 6 : 1) * 16; ++count) file.put(pixel);
    return std::string{chars_of(file)};
}

Vec3 last_pixel_of(const scene::Asset& hdr) {
    const auto file = hdr.produce({});
    return image::to_light(ByteReader{Bytes{file}.last(4), "pixel"}.read<image::Rgbe>());
}

TEST_CASE_FIXTURE(Level, "a bumped face's light comes from where its brightest grid faces") {
    auto image = map.build();
    std::size_t luxels = 0;
    edit_records<bsp::Face>(image[bsp::Lump::faces], [&](auto& faces) {
        faces[0].light_offset = 0;
        luxels = static_cast<std::size_t>(faces[0].luxel_extent.x + 1) * (faces[0].luxel_extent.y + 1);
    });
    edit_records<bsp::TexInfo>(image[bsp::Lump::tex_infos],
                               [](auto& infos) { infos[0].flags = bsp::surface::bump_light; });
    auto& lump = image[bsp::Lump::lighting] = {};
    for (const std::uint8_t level : std::array<std::uint8_t, 4>{102, 255, 0, 0})
        lump.append(bytes_of(std::vector(luxels, bsp::Luxel{level, level, level, 0})));
    import(image);

    CHECK(is_near(light_at(scene, drawn_by("world"), 0), Vec3{0.4F}, 0.01F));
    const auto directions = must(scene.lightmap).directions;
    const glm::ivec2 at{drawn_by("world").lightmap_uvs[0] * Vec2{directions.size.width, directions.size.height}};
    // The first grid leans along the texture's s axis, which is +X here.
    CHECK(is_near(image::data_of(directions.pixels.at(at.y * directions.size.width + at.x)) * 2.0F - 1.0F,
                  Vec3{0.8165F, 0.5774F, 0}, 0.01F));
    CHECK(imported.counts["facesByLightStyle"]["0"] == 1);
}

TEST_CASE_FIXTURE(Level, "HDR skies keep light above white") {
    const auto sky_of = [&](const char* slot, const std::string& texture) {
        game["materials/skybox/face.vtf"] = texture;
        game["materials/skybox/daydn.vmt"] = fmt::format("Sky {{ $basetexture red {} skybox/face }}", slot);
        import(with_sky("day"));
        return last_pixel_of(must(scene.sky).hdr);
    };
    CHECK(is_near(sky_of("$hdrcompressedtexture", texture_of(vtf_bgra8, image::Rgba{0, 51, 255, 102})),
                  Vec3{3.2F, 0.64F, 0}, 0.02F));
    CHECK(is_near(sky_of("$hdrbasetexture", texture_of(vtf_half_floats, glm::packHalf4x16({20, 2, 0, 1}))),
                  Vec3{20, 2, 0}, 0.1F));
    CHECK(is_near(sky_of("$hdrcompressedtexture", flat_texture({128, 0, 0, 255})), Vec3{0.22F, 0, 0}, 0.01F));
}

TEST_CASE_FIXTURE(Level,
                  "a face keeps the cubemap that was bound to it, and a prop takes the one that it is lit from") {
    game["materials/glass.vmt"] = "VertexLitGeneric { $basetexture red $envmap env_cubemap }";
    game["materials/maps/m/floor_100_0_-8.vmt"] = "patch { include materials/floor.vmt }";
    for (const auto* place : {"100_0_-8", "-100_0_0"})
        game[fmt::format("materials/maps/m/c{}.vtf", place)] =
            texture_of(vtf_half_floats, glm::packHalf4x16({4, 0, 0, 1}), vtf::flag::cubemap);
    for (const auto& [path, bytes] : sample::build_model(
             "models/vase", {.body_parts = {{{sample::box_mesh(Vec3{-1}, Vec3{1})}}}, .textures = {"glass"}}))
        game[path] = chars_of(bytes);
    map.add_panel({{-100, 0, 9}, {8, 0, 0}, {0, -8, 0}}, {"maps/m/floor_100_0_-8"});
    map.add_entity({{{"classname", "info_lighting"}, {"targetname", "west"}, {"origin", "-90 0 0"}}});
    map.add_entity({{{"classname", "prop_dynamic"},
                     {"targetname", "vase"},
                     {"model", "models/vase.mdl"},
                     {"origin", "100 0 0"},
                     {"lightingorigin", "West"}}});
    auto image = map.build();
    image[bsp::Lump::cubemaps].put(std::array<bsp::Cubemap, 3>{{{{0, 0, 0}}, {{100, 0, -8}}, {{-100, 0, 0}}}});
    import(image);

    const auto primitives = scene.meshes.at(must(node("world").mesh)).primitives;
    REQUIRE(primitives.size() == 2);
    CHECK(primitives[0].reflection_probe.empty());
    CHECK(primitives[1].reflection_probe == "cubemap1");
    CHECK(must(node("vase").instance).reflection_probe == "cubemap2");
    CHECK(is_near(source_position(node("cubemap1").position), Vec3{100, 0, -8}));
    CHECK(imported.counts["reflections"] == Counts{{"probes", 2},
                                                   {"unused", 1},
                                                   {"withoutImage", 0},
                                                   {"propsBound", 1},
                                                   {"probesOfPropsAlone", 1},
                                                   {"primitivesBeforeSplit", 1},
                                                   {"primitives", 2}});
}

}  // namespace
}  // namespace dh::source
