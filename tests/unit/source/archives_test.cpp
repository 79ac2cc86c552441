#include "tests/support/archives.hpp"

#include "core/os/file.hpp"
#include "platforms/source/formats/open_archive.hpp"
#include "tests/support/checks.hpp"

namespace dh::source {
namespace {

using namespace test;

const Files content{{"top.txt", "at the top"},
                    {"materials/a/wall.vmt", "a material"},
                    {"no_extension", "x"},
                    {"empty.txt", ""},
                    {"sound/long.wav", std::string{chars_of(noise(300'000))}}};

/// Everything in it, checked against its CRCs.
Files read_all(const Path& path) {
    const auto source = open_archive(path, {})->for_job({});
    Files files;
    source->list("", archive::Depth::all, [&](std::string_view name) {
        const auto& text = files[std::string{name}] = chars_of(must(source->find(name)).open_verified({}).read_all());
        CHECK(must(source->info(name)).size == text.size());
    });
    return files;
}

TEST_CASE("a VPK reads the same in each version, from chunks, inline and preloaded") {
    for (const std::uint32_t version : {1, 2}) {
        for (const auto chunks : {std::uint16_t{0}, std::uint16_t{2}}) {
            for (const std::size_t preload : {0, 10}) {
                const TempFolder temp;
                write_vpk(temp.path("pak"), content, {version, chunks, preload});
                CHECK(read_all(temp.path("pak_dir.vpk")) == content);
            }
        }
    }
}

TEST_CASE("a VPK's troubles name the file that is needed") {
    const TempFolder temp;
    write_vpk(temp.path("pak"), {{"a.txt", "first"}, {"b.txt", "second"}, {"c.txt", "third"}}, {.chunks = 3});
    CHECK_ERROR(open_archive(temp.path("pak_001.vpk"), {}), "give pak_dir.vpk instead");

    const auto vpk = open_archive(temp.path("pak_dir.vpk"), {});
    os::remove_file(temp.path("pak_000.vpk"));
    temp.write("pak_001.vpk", "sec");
    temp.write("pak_002.vpk", "thirD");
    CHECK_ERROR(vpk->find("a.txt"), "pak_dir.vpk needs pak_000.vpk");
    CHECK_ERROR(vpk->find("b.txt"), "pak_001.vpk is cut short");
    CHECK_ERROR(must(vpk->find("c.txt")).open_verified({}), "c.txt in pak_dir.vpk is damaged: its CRC");

    temp.write("pak_dir.vpk", temp.read("pak_dir.vpk").substr(0, 40));
    CHECK_ERROR(vpk->find("c.txt"), "file-changed");
    CHECK_ERROR(open_archive(temp.path("pak_dir.vpk"), {}), "file-truncated");
}

TEST_CASE("an addon is known by its content, plain or packed") {
    const TempFolder temp;
    auto files = content;
    // More than the first read takes.
    for (int file = 0; file < 3000; ++file)
        files[fmt::format("models/a_long_name_to_fill_the_list_{}.mdl", file)] = "m";
    temp.write("plain.bin", make_gma("Caf\xe9", files));
    temp.write("packed.gma", make_legacy_gma("Packed", files));
    auto unsized = temp.read("packed.gma");
    temp.write("unsized", unsized.replace(5, 8, 8, '\xff'));

    for (const auto* name : {"plain.bin", "packed.gma", "unsized"}) CHECK(read_all(temp.path(name)) == files);
    const auto packed = open_archive(temp.path("packed.gma"), {})->for_job({});
    CHECK(chars_of(packed->peek("top.txt", 6, {})) == "at the");
    CHECK(open_archive(temp.path("plain.bin"), {})->title().starts_with("Caf\uFFFD"));
}

TEST_CASE("a damaged addon is refused by name") {
    const TempFolder temp;
    const auto gma = make_gma("A", content);
    const auto packed = make_legacy_gma("A", content);
    temp.write("header.gma", Bytes{gma}.first(60));
    temp.write("data.gma", Bytes{gma}.first(5000));
    temp.write("packed.bin", Bytes{packed}.first(100'000));
    temp.write("noise.bin", noise(1000));
    CHECK_ERROR(open_archive(temp.path("header.gma"), {}), "header.gma ends in the middle");
    CHECK_ERROR(open_archive(temp.path("data.gma"), {}), "data.gma is cut short");
    CHECK_ERROR(read_all(temp.path("packed.bin")), "file-truncated");
    CHECK_ERROR(open_archive(temp.path("noise.bin"), {}), "wrong-format");
}

CORPUS_TEST("real archives read with correct CRCs") {
    const std::map<std::string, std::size_t> counts{{"vpk-valvepak/steamdb_test_single.vpk", 3},
                                                    {"vpk-valvepak/steamdb_test_dir.vpk", 3},
                                                    {"vpk-valvepak/steamdb_test_without_suffix.vpk", 3},
                                                    {"vpk-valvepak/preload.vpk", 1},
                                                    {"vpk-python/test_dir.vpk", 3},
                                                    {"gma/addon.gma", 1},
                                                    {"gma/genuine.gma", 1},
                                                    {"tf2-community/maps/pl_minepit.bsp", 194},
                                                    {"tf2-community/maps/bam4.bsp", 140},
                                                    {"tf2-community/maps/cp_orange_x3.bsp", 0}};
    for (const auto& entry : counts) {
        CAPTURE(entry.first);
        CHECK(read_all(corpus_path("source/" + entry.first)).size() == entry.second);
    }
    CHECK(read_all(corpus_path("source/vpk-valvepak/preload.vpk")).at("lorem.txt").starts_with("Lorem ipsum"));
    CHECK(open_archive(corpus_path("source/gma/genuine.gma"), {})->title() == "My Test Addon");

    const auto chunkless = corpus_path("source/vpk-valvepak/platform_misc_dir.vpk");
    CHECK(open_archive(chunkless, {})->entry_count() == 393);
    CHECK_ERROR(read_all(chunkless), "needs platform_misc_000.vpk");
}

}  // namespace
}  // namespace dh::source
