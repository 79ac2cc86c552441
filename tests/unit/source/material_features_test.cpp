#include "platforms/gltf/material_features.hpp"

#include "core/base/json.hpp"
#include "platforms/source/import/materials/aspects.hpp"
#include "platforms/source/import/space.hpp"
#include "tests/support/one_face.hpp"

namespace dh::source {
namespace {

using namespace test;

using image::Rgba;
using scene::LayerMode;

struct Features : OneFace {
    Features() {
        game["materials/gray.vtf"] = flat_texture({128, 128, 128, 255});
        game["materials/bumps.vtf"] = flat_texture({128, 128, 255, 51});
        game["materials/film.vtf"] = flat_frames({{255, 0, 0, 128}, {0, 255, 0, 128}, {0, 0, 255, 128}}, 6);
    }

    scene::Material wall(std::string_view keys) {
        return import(fmt::format("LightmappedGeneric {{ $basetexture red {} }}", keys));
    }
    scene::Material skin(std::string_view keys) {
        return import(fmt::format("VertexLitGeneric {{ $basetexture red {} }}", keys));
    }

    [[nodiscard]] Json features() const {
        return gltf::features_json(scene.materials.at(0),
                                   [&](scene::TextureId id) { return scene.textures[id].png.path; });
    }
};

TEST_CASE_FIXTURE(Features, "$color2 multiplies, and keeps to the alpha when it is told to") {
    CHECK(is_near(skin(R"($color "[1 .5 1]" $color2 "[.5 .5 1]")").tint, Vec4{0.214F, 0.0458F, 1, 1}));
    const auto masked = skin(R"($color2 "[0 0 0]" $blendtintbybasealpha 1)");
    CHECK(masked.tint == Vec4{1});
    CHECK(color_of(masked.base_color) == Rgba{187, 0, 0, 128});
}

TEST_CASE_FIXTURE(Features, "a whole texture transform takes a point where Source's matrix does") {
    const auto uv = wall(R"($basetexturetransform "center .5 .25 scale 2 3 rotate 90 translate .1 .2")").uv;
    const auto scaled = Vec2{1, 1} * uv.scale;
    const auto [sine, cosine] = std::pair{std::sin(uv.rotation), std::cos(uv.rotation)};
    // (1, 1) is (.5, .75) from the centre: scaled (1, 2.25), and turned (-2.25, 1).
    CHECK(is_near(Vec2{cosine * scaled.x + sine * scaled.y, cosine * scaled.y - sine * scaled.x} + uv.offset,
                  Vec2{-1.65F, 1.45F}));
    CHECK(wall("$basetexturetransform nonsense").uv == scene::UvTransform{});
    CHECK(warned("textureTransform") == Strings{"wall"});
}

TEST_CASE_FIXTURE(Features, "$seamless_scale maps a face by its place in the world") {
    CHECK(must(wall("$seamless_scale .125").triplanar_scale) == doctest::Approx(0.125 / 0.0254));
    const auto& face = scene.meshes.at(0).primitives.at(0);
    for (std::size_t vertex = 0; vertex < face.uvs.size(); ++vertex)
        CHECK(is_near(face.uvs[vertex],
                      Vec2{face.positions[vertex].x, -face.positions[vertex].z} / meters_per_unit / 8.0F));
}

TEST_CASE_FIXTURE(Features, "a self-shadowed bump map gives normals and shade") {
    game["materials/flat.vtf"] = flat_texture({147, 147, 147, 255});
    game["materials/tilted.vtf"] = flat_texture({0, 255, 0, 255}, 8, vtf::flag::self_shadowed_bump);
    const auto flat = wall("$bumpmap flat $ssbump 1");
    CHECK(color_of(flat.normal).b == 255);
    CHECK(color_of(flat.occlusion).r == 255);
    const auto tilted = wall("$bumpmap tilted");
    CHECK(color_of(tilted.normal) == Rgba{75, 37, 201, 255});
    CHECK(color_of(tilted.occlusion).r == 147);
}

TEST_CASE_FIXTURE(Features, "self-illumination is the base colour through its mask") {
    const auto glowing = wall(R"($selfillum 1 $selfillumtint "[1 0 0]")");
    CHECK(color_of(glowing.emissive) == Rgba{188, 0, 0, 255});
    CHECK(glowing.emissive_color == Vec3{1, 0, 0});
    CHECK(texture(glowing.emissive).png.path ==
          "textures/red." + texture(glowing.emissive).png.key.substr(0, 8) + ".selfillum.png");
    game["materials/mask.vtf"] = flat_texture({0, 255, 255, 255}, 16);
    CHECK(color_of(wall("$selfillum 1 $selfillummask mask").emissive) == Rgba{0, 0, 0, 255});
    CHECK_FALSE(import("LightmappedGeneric { $basetexture gray $selfillum 1 }").emissive);
}

TEST_CASE_FIXTURE(Features, "detail textures keep their modes, and mod2x has its factor in the texels") {
    for (const auto& [number, mode] : std::map<int, LayerMode>{
             {1, LayerMode::add}, {3, LayerMode::lerp}, {7, LayerMode::multiply_twice}, {8, LayerMode::multiply}}) {
        const auto layer =
            wall(fmt::format("$detail gray $detailblendmode {} $detailblendfactor .3", number)).layers.at(0);
        CHECK(layer.mode == mode);
        CHECK(layer.strength == 0.3F);
        CHECK(layer.uv.scale == Vec2{4});
    }
    CHECK(warned("detailBlendMode").empty());
    const auto layer = wall(R"($detail red $detailblendfactor .5 $detailscale "[2 3]")").layers.at(0);
    CHECK(texture(layer.color).png.path == "textures/red.mod2x50.png");
    CHECK(color_of(layer.color) == Rgba{225, 137, 137, 255});
    CHECK(
        features()["detail"] ==
        Json::parse(R"({"mode": "mulx2", "uvScale": [2, 3], "textures": {"baseColor": "textures/red.mod2x50.png"}})"));
    wall("$detail gray $detailblendmode 10");
    CHECK(warned("detailBlendMode") == Strings{"wall"});
}

TEST_CASE_FIXTURE(Features, "painted layers carry their modulation, and take the place of a detail") {
    import(
        "WorldVertexTransition { $basetexture red $basetexture2 gray $bumpmap2 bumps $blendmodulatetexture film "
        "$detail gray }");
    CHECK(features()["detail"] ==
          Json::parse(R"({"mode": "lerp", "vertexWeight": "r", "blendModulate": {"texture": "textures/film.png"},
        "textures": {"baseColor": "textures/gray.png", "normal": "textures/bumps.normal.png"}})"));
    CHECK(warned("detailReplaced") == Strings{"wall"});
    CHECK(warned("blendModulate").empty());
}

TEST_CASE_FIXTURE(Features, "a four-way blend has three layers, painted by the displacement's own weights") {
    import(R"(Lightmapped_4WayBlend { $basetexture red $basetexture2 gray $basetexture3 film $basetexture4 bumps
        $texture3_uvscale "[2 4]" $texture4_blendmode 1 $texture4_blendstart .8 $texture4_lumend .2 })");
    const auto more = features()["moreLayers"];
    CHECK(more[0]["vertexWeight"] == "g");
    CHECK(more[0]["uvScale"] == Json{2, 4});
    CHECK(more[1]["mode"] == "mul");
    CHECK(more[1]["luminanceBlend"]["weightRange"] == Json{0.8, 1});

    sample::BspBuilder builder;
    builder.add_displacement({{0, 0, 0}, {64, 0, 0}, {0, -64, 0}}, {"wall"}, 2,
                             [](Vec2) { return bsp::DisplacementVertex{}; });
    auto map = builder.build();
    map.version = 21;
    edit_records<bsp::Displacement>(map[bsp::Lump::displacements],
                                    [](auto& all) { all[0].flags = bsp::has_multiblend; });
    map[bsp::Lump::multiblend].append(bytes_of(std::vector(25, bsp::Multiblend{{1, 0.2F, 0.4F, 0.6F}})));
    const auto painted = import_scene(map, progress, archive::FileStack{{layer_of("com.example.game", game)}});
    CHECK(painted.scene.meshes.at(0).primitives.at(0).blend_weights.at(24) == Rgba{51, 102, 153, 255});
}

TEST_CASE_FIXTURE(Features, "a reflection has its shader's tint, its mask, and a roughness to stand in for it") {
    CHECK(must(wall(R"($envmap env_cubemap $envmaptint "[.5 .5 .5]")").reflection).tint == Vec3{0.5F});
    CHECK(scene.materials[0].roughness == 0.5F);
    CHECK(is_near(must(skin(R"($envmap env_cubemap $envmaptint "[.5 .96 2]")").reflection).tint, Vec3{0.2195F, 1, 1}));
    CHECK_FALSE(wall(R"($envmap env_cubemap $envmaptint "[0 0 0]")").reflection);

    const auto metal = wall("$envmap env_cubemap $bumpmap bumps $normalmapalphaenvmapmask 1 $surfaceprop Metal_Box");
    CHECK(color_of(must(metal.reflection).mask).g == 51);
    CHECK(color_of(metal.metallic_roughness) == Rgba{255, 204, 26, 255});
    const auto inverted =
        import("LightmappedGeneric { $basetexture bumps $envmap env_cubemap $basealphaenvmapmask 1 }");
    CHECK(features()["envmap"]["mask"] == Json{{"from", "baseAlpha"}});
    CHECK(color_of(inverted.metallic_roughness).g == 51);
}

TEST_CASE_FIXTURE(Features, "phong is a roughness, from its exponent and through its mask") {
    CHECK(skin("$phong 1 $phongexponent 30").roughness == 1);
    CHECK(skin("$phong 1 $phongexponent 30 $lightwarptexture red").roughness == 0.5F);
    CHECK(color_of(skin("$phong 1 $phongexponent 30 $bumpmap bumps").metallic_roughness).g == 230);
    CHECK(color_of(skin("$phong 1 $lightwarptexture red $phongexponenttexture red").metallic_roughness).g == 86);
    CHECK(skin("$phong 1 $phongboost 0").roughness == 1);
}

TEST_CASE_FIXTURE(Features, "scrolling and flipbooks play, and other proxies are named") {
    const auto moving = import(R"(UnlitGeneric { $basetexture film $speed "[0 2]" Proxies {
        TextureScroll { textureScrollVar $BaseTextureTransform textureScrollRate "$speed[1]" textureScrollAngle 90 }
        AnimatedTexture { animatedTextureVar $basetexture animatedTextureFrameRate 12 }
        Sine { resultVar $alpha } } })");
    CHECK(moving.uv_scroll == Vec2{0, 2});
    const auto flipbook = must(moving.flipbook);
    CHECK(flipbook.grid == image::Size{2, 2});
    CHECK(flipbook.frames_per_second == 12);
    const auto atlas = picture_of(flipbook.color);
    CHECK(std::array{atlas.pixels.at(5 * 12 + 5), atlas.pixels.at(6), atlas.pixels.at(6UL * 12), atlas.pixels.back()} ==
          std::array{Rgba{255, 0, 0, 128}, Rgba{0, 255, 0, 128}, Rgba{0, 0, 255, 128}, Rgba{}});
    CHECK(progress.warnings().all().at(0).message.ends_with("its proxies Sine."));
    CHECK(imported.materials.proxies.at("sine").second.dropped == 1);

    CHECK_FALSE(import("UnlitGeneric { $basetexture film $detail gray Proxies { AnimatedTexture { animatedTextureVar "
                       "$basetexture } } }")
                    .flipbook);
    CHECK(color_of(import("UnlitGeneric { $basetexture film $frame 2 }").base_color).b == 255);
}

TEST_CASE_FIXTURE(Features, "a second texture that scrolls leads, and the first is premultiplied under it") {
    const auto shaft = import(R"(UnlitTwoTexture { $basetexture red $texture2 gray $additive 1 $translucent 1
        $texture2transform "scale 2 2" Proxies { TextureScroll { texturescrollvar $texture2transform texturescrollrate 1 } } })");
    CHECK(texture(shaft.base_color).png.path == "textures/gray.png");
    CHECK(shaft.uv.scale == Vec2{2});
    CHECK(shaft.uv_scroll == Vec2{1, 0});
    CHECK(color_of(shaft.layers.at(0).color) == Rgba{188, 0, 0, 255});
    CHECK(color_of(wall("$additive 1").base_color) == Rgba{255, 0, 0, 255});
    CHECK(progress.warnings().all().empty());
    import("UnlitTwoTexture { $basetexture gray $texture2 red $translucent 1 }");
    CHECK(warned("secondTexture") == Strings{"wall"});
}

TEST_CASE_FIXTURE(Features, "water and glass have blocks of their own") {
    import(
        R"(Water { $normalmap film $fogcolor "{51 102 0}" $fogend 100 $bumptransform "scale 2 2" $surfaceprop water Proxies {
        AnimatedTexture { animatedtexturevar $normalmap } TextureScroll { texturescrollvar $bumptransform texturescrollrate .5 } } })");
    const auto json = features();
    CHECK(json["water"]["fogColor"] == Json{0.2, 0.4, 0});
    CHECK(json["water"]["atDistance"] == 2.54);
    CHECK(json["water"]["normalScale"].get<double>() == doctest::Approx(6 * 0.25 * 0.0254 / 2));
    CHECK(json["flipbook"]["textures"]["normal"].get<std::string>().ends_with(".flipbook.normal.png"));
    CHECK(json["uvScroll"] == Json{0.5, 0});
    import(R"(Refract { $normalmap bumps $refracttint "[0 1 0]" $bluramount 2 })");
    CHECK(features()["glass"] == Json::parse(R"({"tintColor": [0, 1, 0], "roughness": 0.3})"));
}

TEST_CASE_FIXTURE(Features, "what cannot be drawn leaves its faces out, and the report says why") {
    for (const auto* vmt :
         {"SpriteCard { $basetexture red }", "UnlitGeneric { $basetexture red $additive 1 $vertexalpha 1 }",
          "Modulate { $basetexture _rt_Camera }"}) {
        import_map(vmt);
        CHECK(scene.meshes.empty());
        CHECK(imported.materials.hidden.contains("wall"));
    }
    CHECK(warned("effect") == Strings{"wall"});
}

TEST_CASE_FIXTURE(Features, "each feature that is dropped has a warning of its name") {
    skin(
        "$rimlight 1 $lightwarptexture gray $phong 1 $phongalbedotint 1 $basetexture2 gray $blendmodulatetexture gray "
        "$surfaceprop cheese");
    import("Cable { $basetexture red }");
    import("LightmappedReflective { }");
    import("Patch { include materials/absent.vmt replace { $color 0 } }");
    import("Patch { include materials/wall.vmt replace { $color 0 } }");
    for (const auto* code : {"rimLight", "lightWarp", "phong", "blendLayer", "blendModulate", "unknownSurfaceProp",
                             "unsupportedShader", "reflectiveSurface", "missingInclude", "includeDepth"}) {
        CAPTURE(code);
        CHECK(warned(code) == Strings{"wall"});
    }
    CHECK(surface_preset("Concrete_Block") == "stone");
    CHECK(surface_preset("watermelon") == "flesh");
}

TEST_CASE_FIXTURE(Features, "the cap scales textures before anything is derived, and not the mapping of faces") {
    auto& stripes = game["materials/red.vtf"] = flat_texture({255, 255, 255, 128}, 32);
    for (std::size_t pixel = 0; pixel < 1024; pixel += 2) stripes.replace(64 + 4 * pixel, 3, 3, '\0');
    options.max_texture_size = 16;
    const auto capped = wall("$selfillum 1 $bumpmap bumps");
    CHECK(picture_of(capped.emissive).size == image::Size{16, 16});
    CHECK(color_of(capped.base_color) == Rgba{188, 188, 188, 128});
    CHECK(scene.meshes.at(0).primitives.at(0).uvs.at(2) == Vec2{4});
    CHECK(imported.materials.textures_scaled_down == 1);

    stripes[offsetof(vtf::Header, flags)] = vtf::flag::point_sampled;
    CHECK(color_of(wall("").base_color).r == 255);
}

}  // namespace
}  // namespace dh::source
