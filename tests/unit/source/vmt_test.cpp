#include "platforms/source/formats/vmt.hpp"

#include "tests/support/checks.hpp"

namespace dh::source {
namespace {

using namespace test;

using Files = std::map<std::string, std::string>;

struct Materials : Unwatched {
    MaterialLookup find(const std::string& name, const Files& pakfile, const Files& game = {}) {
        return find_material(archive::FileStack{{layer_of("", pakfile), layer_of("game", game)}}, name,
                             progress.warnings());
    }

    Vmt parse(const std::string& text) { return must(find("a", {{"materials/a.vmt", text}}).vmt); }
};

TEST_CASE_FIXTURE(Materials, "a material is read as a DirectX 9 PC with HDR reads it") {
    const auto vmt = parse(R"(LightmappedGeneric {
        "GPU>=2?$a" high  $A plain  "GPU<2?$a" low  $b first $b second  "ldr?$c" no  "!360?$d" pc
        ">=dx90" { $e nine }  "<dx90_20b" { $e old }  $e plain
        LightmappedGeneric_DX9 { $f ldr $g ldr }  LightmappedGeneric_HDR_DX9 { $f hdr }  LightmappedGeneric_DX8 { $f eight }
        Proxies { Sine { $h no } } })");
    CHECK(vmt.shader == "lightmappedgeneric");
    CHECK(vmt.parameters ==
          decltype(vmt.parameters){{"$a", "high"}, {"$b", "first"}, {"$d", "pc"}, {"$e", "nine"}, {"$f", "hdr"}});
}

TEST_CASE_FIXTURE(Materials, "Mapbase's shaders are the plain ones, and keys after an early brace count") {
    const auto vmt = parse("SDK_UnlitGeneric { $a 1 } $b 1 }");
    CHECK(vmt.shader == "unlitgeneric");
    CHECK(vmt.is_on("$b"));
}

TEST_CASE_FIXTURE(Materials, "patches insert and replace, through layers and each other") {
    const auto lookup =
        find("outer",
             {{"materials/outer.vmt", R"(Patch { include "Materials\Inner.vmt" replace { $a outer $absent x } })"},
              {"materials/inner.vmt", "patch { include materials/base.vmt insert { $a inner $b inner } }"}},
             {{"materials/base.vmt", "Water { $a base $c base }"}});
    const auto vmt = must(lookup.vmt);
    CHECK(lookup.name == "outer");
    CHECK(vmt.owner.empty());
    CHECK(vmt.shader == "water");
    CHECK(vmt.parameters == decltype(vmt.parameters){{"$a", "outer"}, {"$b", "inner"}, {"$c", "base"}});
}

TEST_CASE_FIXTURE(Materials, "a cubemap patch is the material it includes, even when either is gone") {
    const std::string name = "maps/m/tile/a_1_-2_3";
    const Files pakfile{
        {"materials/" + name + ".vmt", "patch { include materials/tile/a.vmt replace { $envmap c x { $envmap c } } }"}};
    const Files game{{"materials/tile/a.vmt", "LightmappedGeneric { }"}};
    for (const auto& packed : {pakfile, Files{}}) {
        CHECK(find(name, packed, game).name == "tile/a");
        CHECK(must(find(name, packed, game).vmt).owner == "game");
        CHECK_FALSE(find(name, packed).vmt);
    }
    CHECK(warned("unresolved") == Strings{"tile/a"});
}

TEST_CASE_FIXTURE(Materials, "a patch may include the copy behind it, but a cycle ends") {
    const Files patch{{"materials/a.vmt", "patch { include materials/a.vmt insert { $b 1 } }"}};
    CHECK(must(find("a", patch, {{"materials/a.vmt", "Water {}"}}).vmt).is_on("$b"));
    CHECK_FALSE(find("a", patch).vmt);
    CHECK(warned("includeDepth") == Strings{"a"});
}

CORPUS_TEST("every loose material of the corpus has a shader") {
    std::size_t count = 0;
    for (const auto& file : files_under(corpus_path("source"))) {
        if (!lower(file).ends_with(".vmt")) continue;
        CAPTURE(file);
        const auto vmt = Materials{}.parse(text_of(archive::StoredFile{corpus_blob("source/" + file)}));
        CHECK_FALSE(vmt.shader.empty());
        ++count;
    }
    CHECK(count > 100);
}

}  // namespace
}  // namespace dh::source
