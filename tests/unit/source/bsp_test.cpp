#include "platforms/source/formats/bsp_counts.hpp"
#include "platforms/source/formats/bsp_lighting.hpp"
#include "platforms/source/formats/values.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/codecs.hpp"
#include "tests/support/maps.hpp"

namespace dh::source::bsp {
namespace {

using namespace test;

File open(Bytes bytes) {
    return {blob_of(bytes, "a.bsp"), {}};
}

TEST_CASE("every version, header and packing gives the same lumps") {
    auto map = sample::two_rooms();
    const auto faces = hash_of(map[Lump::faces]);
    SUBCASE("version 19") {
        map.version = 19;
    }
    SUBCASE("version 21") {
        map.version = 21;
    }
    SUBCASE("version 22") {
        map.version = 22;
    }
    SUBCASE("Left 4 Dead 2") {
        map.version = 21;
        map.left_4_dead_header = true;
    }
    SUBCASE("one lump in LZMA") {
        map[Lump::faces] = pack_lump(map[Lump::faces]);
    }

    for (const auto& file : {open(map.serialize()), open(pack_bzip2(map.serialize()))}) {
        CHECK(file.version() == map.version);
        CHECK(file.has_left_4_dead_header() == map.left_4_dead_header);
        CHECK(hash_of(file.read(Lump::faces)) == faces);
        CHECK(file.size_of(Lump::faces) == 47 * sizeof(Face));
    }
}

TEST_CASE("a file that is no readable map is told apart") {
    auto map = sample::two_rooms();
    const auto whole = map.serialize();
    const Bytes bytes = whole;
    CHECK_ERROR(open(bytes.first(5000)),
                "file-truncated: a.bsp looks like a Source map that was cut short: it has 5000 of its");
    CHECK_ERROR(open(bytes.first(700)), "cut short inside its header");
    CHECK_ERROR(open(bytes.first(6)), "cut short inside its header");
    CHECK_ERROR(open(bytes.subspan(1)), "lost its first byte");
    CHECK_ERROR(open({}), "an empty file");
    CHECK_ERROR(open(bytes_of(std::string_view{"\r\n<!DOCTYPE html>"})), "a web page");
    CHECK_ERROR(open(bytes_of(std::string_view{"versioninfo\n{"})), "a Hammer VMF");
    CHECK_ERROR(open(pack_bzip2(bytes_of(std::string_view{"Rar!"}))), "a RAR archive");
    CHECK_ERROR(open(noise(2000)), "looks like no known format");
    map.version = 23;
    CHECK_ERROR(open(map.serialize()), "unsupported-version: a.bsp is a Source map of version 23 (Dota 2)");
}

TEST_CASE("a lump's claims are checked before they are believed") {
    auto map = sample::two_rooms();
    map[Lump::planes] = pack_lump(map[Lump::planes]);
    map[Lump::planes].data()[7] = 0xff;
    map[Lump::faces].put('x');
    const auto file = open(map.serialize());
    CHECK_ERROR(file.read(Lump::planes), "limit-exceeded");
    CHECK_ERROR(file.records<Face>(Lump::faces), "a map format of its own");
}

TEST_CASE("a second style is found in each layout of the lighting lump") {
    for (const std::size_t extra_bytes : {0, 1, 4, 8}) {
        for (const std::size_t grids : {1, 4}) {
            Surfaces surfaces;
            surfaces.tex_infos.push_back({.flags = grids == 4 ? surface::bump_light : 0});
            surfaces.faces.push_back(
                {.styles = {0, 32, no_style, no_style}, .light_offset = 8, .luxel_extent = {2, 1}});
            const std::array styles{Luxel{255, 0, 0, 0}, Luxel{0, 255, 0, -1}};
            surfaces.lighting.put(styles[1]);
            surfaces.lighting.put(styles[0]);
            for (const auto& luxel : styles) {
                surfaces.lighting.append(bytes_of(std::vector(6 * grids, luxel)));
                surfaces.lighting.append(std::vector<std::uint8_t>(6 * extra_bytes));
            }
            const auto light = must(Lighting{surfaces}.of(surfaces.faces[0]));
            CHECK(light.layers()[0].at(5) == Vec3{1, 0, 0});
            CHECK(light.layers()[1].at(0) == Vec3{0, 0.5F, 0});
        }
    }
}

CORPUS_TEST("lump counts agree with Valve's vbspinfo") {
    const std::map<std::string, std::string> rows{{"models", "models"},
                                                  {"brushes", "brushes"},
                                                  {"brushsides", "brushSides"},
                                                  {"planes", "planes"},
                                                  {"vertexes", "vertices"},
                                                  {"nodes", "nodes"},
                                                  {"texinfos", "texInfos"},
                                                  {"texdata", "texData"},
                                                  {"dispinfos", "displacements"},
                                                  {"disp_verts", "displacementVertices"},
                                                  {"disp_tris", "displacementTriangles"},
                                                  {"faces", "faces"},
                                                  {"hdr faces", "facesHdr"},
                                                  {"origfaces", "originalFaces"},
                                                  {"leaves", "leaves"},
                                                  {"leaffaces", "leafFaces"},
                                                  {"leafbrushes", "leafBrushes"},
                                                  {"areas", "areas"},
                                                  {"surfedges", "surfaceEdges"},
                                                  {"edges", "edges"},
                                                  {"LDR worldlights", "worldLights"},
                                                  {"HDR worldlights", "worldLightsHdr"},
                                                  {"leafwaterdata", "leafWater"},
                                                  {"cubemapsamples", "cubemaps"},
                                                  {"overlays", "overlays"},
                                                  {"LDR lightdata", "lightingBytes"},
                                                  {"HDR lightdata", "lightingHdrBytes"},
                                                  {"visdata", "visibilityBytes"},
                                                  {"entdata", "entityBytes"}};

    for (const auto* name : {"mp_lobby", "test2", "test_displacement_decompile", "test_physcollide"}) {
        const auto path = fmt::format("source/bsp-tool/maps/{}.bsp", name);
        Warnings warnings;
        const auto counts = count_records(File{corpus_blob(path), {}}, warnings);
        const auto info = text_of(archive::StoredFile{corpus_blob(path + ".info.txt")});
        for (const auto& row : rows) {
            INFO(path, ": ", row.first);
            const auto line = info.find('\n' + row.first + ' ');
            REQUIRE(line != std::string::npos);
            CHECK(counts.at(row.second) == to_int(info.substr(info.find_first_of("0123456789", line), 10)));
        }
    }
}

CORPUS_TEST("props are counted in plain and in packed game lumps") {
    Warnings warnings;
    const auto counts = [&](const char* path) { return count_records(File{corpus_blob(path), {}}, warnings); };
    CHECK(counts("source/tf2-community/maps/arena_badwater_a1.bsp").at("staticProps") == 393);
    CHECK(counts("source/tf2-community/maps/arena_badwater_a1.bsp").at("detailProps") == 1324);
    CHECK(counts("source/l4d2/maps/l4d2_cannals_ep1.bsp").at("staticProps") == 31);
    CHECK(counts("source/sdk2013-hl2/maps/sdk_vehicles.bsp").at("detailProps") == 10305);
}

CORPUS_TEST("each style's luxels agree with the mean that the compiler stored") {
    for (const auto& path : corpus_maps()) {
        CAPTURE(path);
        const auto surfaces = read_surfaces(File{corpus_blob(path), {}});
        const Lighting lighting{surfaces};
        std::array<int, 2> layers{};
        std::array<int, 2> disagreeing{};
        for (const auto& face : surfaces.faces) {
            const auto light = lighting.of(face).value_or(FaceLight{});
            for (std::size_t slot = 0; slot < light.layer_count; ++slot) {
                ByteReader means{surfaces.lighting, "lighting"};
                const float mean = light_of(means.seek(face.light_offset - 4 * (slot + 1)).read<Luxel>()).g;
                if (mean == 0) continue;  // Faces too small to sample have none.
                std::vector<float> greens(light.size.area());
                for (std::size_t luxel = 0; luxel < light.size.area(); ++luxel)
                    greens[luxel] = light.slots[slot].at(luxel).g;
                const auto [least, most] = std::ranges::minmax(greens);
                ++layers[slot > 0 ? 1 : 0];
                disagreeing[slot > 0 ? 1 : 0] += mean < least * 0.9F - 0.001F || mean > most * 1.1F + 0.001F ? 1 : 0;
            }
        }
        CHECK(disagreeing[0] <= layers[0] / 100);
        CHECK(disagreeing[1] <= layers[1] / 100);
    }
}

CORPUS_TEST("other engines' maps and other versions are refused by name") {
    const auto open_map = [](const char* path) { return File{corpus_blob(path), {}}; };
    CHECK_ERROR(open_map("source/other-versions/maps/runehill.bsp"), "version 23 (Dota 2)");
    CHECK_ERROR(open_map("source/other-versions/maps/mp_lobby_v25.bsp"), "version 25 (Strata Source)");
    CHECK_ERROR(open_map("levels/bsp-source/shack.360.bsp"), "Xbox 360");
    CHECK_ERROR(open_map("levels/bsp-goldsrc/Hangar.bsp"), "GoldSrc");
    CHECK_ERROR(open_map("levels/bsp-quake1/mp_lobby_bsp2.bsp"), "a Quake map");
    CHECK_ERROR(open_map("levels/bsp-quake2/mp_lobby.bsp"), "Quake 2");
    CHECK_ERROR(open_map("levels/bsp-quake3/mp_lobby.bsp"), "Quake 3");
    CHECK_ERROR(open_map("levels/bsp-cod/brmap2.bsp"), "Call of Duty");
}

}  // namespace
}  // namespace dh::source::bsp
