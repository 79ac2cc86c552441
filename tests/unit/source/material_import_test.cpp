#include "core/scene/asset_maker.hpp"
#include "core/scene/checker.hpp"
#include "platforms/source/formats/vtf_records.hpp"
#include "platforms/source/formats/vtf_writer.hpp"
#include "tests/support/one_face.hpp"

namespace dh::source {
namespace {

using namespace test;

using scene::AlphaMode;
using scene::BlendMode;

TEST_CASE_FIXTURE(OneFace, "a texture's alpha is opacity only when the material says so") {
    const auto with = [&](const std::string& keys) {
        return import("LightmappedGeneric { $basetexture red " + keys + " }");
    };
    CHECK(with("$basealphaenvmapmask 1 $translucent 0").alpha_mode == AlphaMode::opaque);
    CHECK(with("$translucent 1").alpha_mode == AlphaMode::blend);
    CHECK(with("$alpha .5").tint.a == 0.5F);
    CHECK(with("$alphatest 1").alpha_mode == AlphaMode::mask);
    CHECK(with("$alphatest 1 $alphatestreference .3").alpha_cutoff == 0.3F);
    CHECK(with("$additive 1").blend_mode == BlendMode::additive);
    CHECK(with("$nocull 1").double_sided);
    CHECK(with("$color \"{128 128 128}\"").tint.r == doctest::Approx(0.216).epsilon(0.001));
    CHECK(import("DecalModulate { $basetexture red }").blend_mode == BlendMode::multiply_twice);
}

TEST_CASE_FIXTURE(OneFace, "DXT1's holes count where a material tests alpha, whatever the header says") {
    auto& holes = game["materials/holes.vtf"] =
        chars_of(vtf::encode(image::painted({4, 4}, [](std::size_t, std::size_t) { return image::Rgba{}; })));
    holes.replace(holes.size() - 8, 8, 8, '\xff');
    CHECK(color_of(import("LightmappedGeneric { $basetexture holes }").base_color).a == 255);
    CHECK(color_of(import("LightmappedGeneric { $basetexture holes $alphatest 1 }").base_color).a == 0);
}

TEST_CASE_FIXTURE(OneFace, "a broken colour keeps what parses, and names its material and key") {
    import(R"(LightmappedGeneric { $color "[1 0 0]" })");
    CHECK(progress.warnings().all().empty());
    CHECK(import(R"(LightmappedGeneric { $color "[0 oops 0]" })").tint.r == 0);
    import(R"(Water { $fogcolor "{1 2 3" })");
    const auto warnings = progress.warnings().all();
    REQUIRE(warnings.size() == 2);
    CHECK(warnings[0].message.starts_with(R"(The material wall has "[0 oops 0]" for $color)"));
    CHECK(warnings[1].message.starts_with(R"(The material wall has "{1 2 3" for $fogcolor)"));
}

TEST_CASE_FIXTURE(OneFace, "a normal map has its green turned up") {
    game["materials/bumps.vtf"] = flat_texture({0, 255, 255, 255});
    const auto material = import(R"(LightmappedGeneric { $basetexture "\RED.tga" $bumpmap bumps })");
    CHECK(color_of(material.base_color) == image::Rgba{255, 0, 0, 128});
    CHECK(color_of(material.normal) == image::Rgba{0, 0, 255, 255});
    CHECK(texture(material.normal).png.path == "textures/bumps.normal.png");
}

TEST_CASE_FIXTURE(OneFace, "faces are mapped by the texture that is found, with its sampling") {
    game["materials/red.vtf"] = flat_texture({255, 0, 0, 255}, 32, vtf::flag::point_sampled | vtf::flag::clamp_t);
    const auto& base = texture(import("LightmappedGeneric { $basetexture red }").base_color);
    CHECK(scene.meshes.at(0).primitives.at(0).uvs.at(2) == Vec2{4});
    CHECK(std::array{base.point_sampled, base.clamp_u, base.clamp_v} == std::array{true, false, true});
}

TEST_CASE_FIXTURE(OneFace, "a game's material never points into the map") {
    pakfile = {{"materials/red.vtf", flat_texture({0, 0, 255, 255})},
               {"materials/packed.vtf", flat_texture({0, 0, 255, 255})}};
    const auto games = import("LightmappedGeneric { $basetexture red }");
    CHECK(games.owner == "com.example.game");
    CHECK(texture(games.base_color).png.owner == "com.example.game");
    CHECK(import("LightmappedGeneric { $basetexture packed }").owner.empty());
}

TEST_CASE_FIXTURE(OneFace, "a game's material takes the game's texture from an archive in front of its own") {
    sample::BspBuilder map;
    map.add_panel({{0, 0, 0}, {64, 0, 0}, {0, -64, 0}}, {"wall"});
    map.pack_file("materials/red.vtf", Buffer{flat_texture({0, 0, 255, 255})});
    const archive::FileStack stack{
        {layer_of("com.example.game", game),
         layer_of("com.example.game", {{"materials/wall.vmt", "UnlitGeneric { $basetexture red }"}}),
         layer_of("com.example.other", {{"materials/red.vtf", flat_texture({0, 255, 0, 255})}})}};
    imported = import_scene(map.build(), progress, stack);
    CHECK(color_of(scene.materials.at(0).base_color).r == 255);
}

TEST_CASE_FIXTURE(OneFace,
                  "a mask in the alpha is never opacity, and a blend that glTF lacks has its texture made to fit") {
    CHECK(color_of(import("VertexLitGeneric { $basetexture red $selfillum 1 $alpha .9 }").base_color).a == 255);
    CHECK(
        color_of(
            scene::tinted(import("VertexLitGeneric { $basetexture red $selfillum 1 }"), {255, 255, 255, 9}).base_color)
            .a == 255);
    CHECK(color_of(import("UnlitGeneric { $basetexture red $additive 1 $translucent 1 }").filter_color).r == 188);
    CHECK(color_of(import("Modulate { $basetexture red }").filter_color) == image::Rgba{255, 127, 127, 255});
    game["materials/red.vtf"] = flat_texture({128, 64, 0, 255});
    CHECK(color_of(import("DecalModulate { $basetexture red }").filter_color) == image::Rgba{255, 128, 0, 255});
}

TEST_CASE_FIXTURE(OneFace, "a key follows the texture's bytes and nothing else") {
    const auto key = [&](const std::string& vmt) { return texture(import(vmt).base_color).png.key; };
    const auto first = key("LightmappedGeneric { $basetexture red }");
    CHECK(key("UnlitGeneric { $basetexture red }") == first);
    game["materials/red.vtf"].back() ^= 1;
    CHECK(key("LightmappedGeneric { $basetexture red }") != first);
}

TEST_CASE_FIXTURE(OneFace, "a texture that is missing, damaged or out of bounds draws as the checker") {
    game["materials/cut.vtf"] = game["materials/red.vtf"].substr(0, 70);
    for (const auto* name : {"absent", "cut", "../../secret"}) {
        const auto material = import(fmt::format("LightmappedGeneric {{ $basetexture {} }}", name));
        CHECK(texture(material.base_color).png.path == scene::checker_texture().png.path);
    }
    CHECK(warned("missingTexture") == Strings{"absent"});
    CHECK(warned("textureDecode") == Strings{"cut"});
    CHECK(warned("badPath") == Strings{"../../secret"});
}

TEST_CASE_FIXTURE(OneFace, "a texture that fails late draws as the checker, and is tried again") {
    scene::Texture broken{{.path = "textures/a.png", .key = "k", .produce = [](const std::stop_token&) -> Buffer {
                               throw Error{Code::file_damaged, "Broken."};
                           }}};
    const TempFolder temp;
    store::Cache whole{temp.path()};
    store::JobCache cache{whole, 1 << 20, store::JobCache::Reuse::all};
    CHECK(read_png(scene::AssetMaker{cache, progress}.png_of(broken)).size.width == 64);
    CHECK_FALSE(cache.find("k"));
    CHECK(warned("textureDecode") == Strings{"textures/a.png"});
}

}  // namespace
}  // namespace dh::source
