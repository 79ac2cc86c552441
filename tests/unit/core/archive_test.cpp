#include "core/archive/content_path.hpp"
#include "core/archive/decompress.hpp"
#include "core/archive/deflate.hpp"
#include "core/archive/folder.hpp"
#include "core/archive/zip.hpp"
#include "core/archive/zip_writer.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/codecs.hpp"

namespace dh::archive {
namespace {

using namespace test;

Buffer pack_deflate(Bytes bytes) {
    Buffer packed;
    append_deflated(packed, bytes.first(bytes.size() / 2), Piece::inner);
    append_deflated(packed, bytes.subspan(bytes.size() / 2), Piece::last);
    return packed;
}

TEST_CASE("a reference has one spelling, and cannot leave its root") {
    CHECK(content_path(R"(/./Materials\\Brick/../WALL.vmt)") == "materials/wall.vmt");
    CHECK_FALSE(content_path("materials/../../secret"));
    CHECK_FALSE(content_path("./"));
}

TEST_CASE("a zip's stored, deflate and LZMA entries read whole and in part") {
    const auto content = noise(700'000);
    Buffer lzma{std::string_view{"\x09\x14\x05\x00", 4}};
    lzma.append(pack_lzma(content));
    ZipWriter writer;
    writer.add("Dir\\Stored", content);
    writer.add("deflate", content, zip::Method::deflate, pack_deflate(content));
    writer.add("lzma", content, zip::Method::lzma, lzma);
    writer.add("other", content, zip::Method{12}, content);
    writer.add("../outside", content);
    writer.add("folder/", {});
    const Zip zip{blob_of(std::move(writer).finish(), "pak.zip")};

    CHECK(zip.entry_count() == 4);
    for (const auto* path : {"dir/stored", "deflate", "lzma"}) {
        const auto file = must(zip.find(path));
        CHECK(file.open({}).hash({}) == hash_of(content));
        CHECK(chars_of(file.head(10, {})) == chars_of(content).substr(0, 10));
    }
    CHECK_FALSE(zip.find("absent"));
    CHECK_ERROR(zip.find("other"), "other in pak.zip is packed with zip method 12");
}

TEST_CASE("a zip that is cut short is refused") {
    ZipWriter writer;
    writer.add("file", noise(100));
    const auto bytes = std::move(writer).finish();
    CHECK_ERROR(Zip{blob_of(Bytes{bytes}.first(150))}, "file-truncated");
}

TEST_CASE("bzip2 reads joined streams, and stops at a limit, a cut or a cancel") {
    const auto content = noise(300'000);
    auto packed = pack_bzip2(content);
    CHECK_ERROR(decode_bzip2(blob_of(Bytes{packed}.first(packed.size() - 100)), 1 << 20, {}), "cut short");
    packed.append(pack_bzip2(content));
    CHECK(decode_bzip2(blob_of(packed), 1 << 20, {}).size() == 600'000);
    CHECK_ERROR(decode_bzip2(blob_of(packed), 599'999, {}), "limit-exceeded");

    std::stop_source stop;
    stop.request_stop();
    CHECK_ERROR(decode_bzip2(blob_of(packed), 1 << 20, stop.get_token()), "canceled");
}

TEST_CASE("a stream that is shorter than it claims is an error") {
    CHECK_ERROR(decode_deflate(blob_of(pack_deflate(noise(1000))), 200 << 20, {}), "cut short");
    CHECK_ERROR(decode_zstd(blob_of(noise(1000)), 1000, {}), "does not decode");
}

TEST_CASE("checksums of pieces join") {
    const auto content = noise(200'000);
    const Bytes bytes = content;
    CHECK(joined_adler32(adler32_of(bytes.first(70'001)), adler32_of(bytes.subspan(70'001)), 129'999) ==
          adler32_of(bytes));
    CHECK(crc32_of(bytes_of(std::string_view{"123456789"})) == 0xcbf43926);
}

TEST_CASE("a folder matches without regard to case, and stays as it was first seen") {
    const TempFolder temp;
    temp.write("game/Materials/Wall.VMT", "wall");
    temp.write("game/materials/floor.vmt", "floor");
    temp.write("secret", "x");
    const FileStack stack{{{"game", "", std::make_shared<Folder>(temp.path("game"), "game")}}};

    const auto wall = must(stack.find("materials\\WALL.vmt")).file;
    CHECK(text_of(wall) == "wall");
    CHECK(text_of(must(stack.find("materials/floor.vmt")).file) == "floor");
    CHECK_FALSE(stack.find("../secret"));
    CHECK_FALSE(stack.find(to_text(temp.path("secret"))));

    temp.write("game/materials/new.vmt", "new");
    temp.write("game/Materials/Wall.VMT", "another wall");
    CHECK_FALSE(stack.find("materials/new.vmt"));
    CHECK_ERROR(text_of(wall), "file-changed");
    CHECK(Folder{temp.path("game"), "game"}.find("materials/new.vmt"));
}

TEST_CASE("a stack gives the first layer that holds a path, from where it is told to start") {
    const FileStack game{{layer_of("game", {{"both", "game"}, {"base", "game"}})}};
    const auto stack = game.with_in_front(layer_of("", {{"both", "map"}, {"own", "map"}}));

    CHECK(must(stack.find("both")).layer == 0);
    CHECK(must(stack.find("base")).layer == 1);
    CHECK(text_of(must(stack.find("both", 1)).file) == "game");
    CHECK(must(stack.find("own", 1)).layer == 0);
    CHECK_FALSE(game.find("own"));
}

}  // namespace
}  // namespace dh::archive
