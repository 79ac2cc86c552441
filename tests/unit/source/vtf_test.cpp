#include "platforms/source/formats/vtf.hpp"

#include "core/archive/zip.hpp"
#include "platforms/source/formats/vtf_writer.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/codecs.hpp"
#include "tests/support/maps.hpp"

namespace dh::source::vtf {
namespace {

using namespace test;

File open(archive::Blob blob) {
    return {archive::StoredFile{std::move(blob)}, {}};
}

image::Bitmap pixels_of(const File& file, ImageIndex index = {}) {
    return image::render(image::decode(file.format(), file.size(index.mip), file.read(index, {})));
}

int largest_difference(const image::Bitmap& left, const image::Bitmap& right) {
    REQUIRE(left.size == right.size);
    int largest = 0;
    const auto ours = bytes_of(left.pixels);
    const auto theirs = bytes_of(right.pixels);
    for (std::size_t index = 0; index < ours.size(); ++index)
        largest = std::max(largest, std::abs(ours[index] - theirs[index]));
    return largest;
}

Buffer with_header(const Header& header, Bytes images) {
    Buffer file;
    file.put(header);
    file.pad_to_multiple(header.header_size);
    file.append(images);
    return file;
}

constexpr std::int32_t gray8 = 5;

TEST_CASE("a DXT texture with sides that are no power of two rounds each mip up") {
    const auto picture = image::painted({10, 6}, [](std::size_t x, std::size_t) {
        return image::Rgba{static_cast<std::uint8_t>(x < 4 ? 255 : 0), 0, 0, 255};
    });
    const auto file = open(blob_of(encode(picture)));
    CHECK(file.mip_count() == 4);
    CHECK(largest_difference(pixels_of(file), image::render(picture)) <= 1);
}

TEST_CASE("mips, frames and faces are found, with or without a seventh face") {
    for (const std::size_t faces : {6, 7}) {
        Buffer images;
        for (const std::size_t mip : {1, 0}) {
            for (std::size_t image = 0; image < 2 * faces; ++image) {
                const auto gray = static_cast<std::uint8_t>(100 * mip + 10 * (image / faces) + image % faces);
                images.append(std::vector<std::uint8_t>(mip == 0 ? 4 : 1, gray));
            }
        }
        const Header header{
            .width = 2, .height = 2, .flags = flag::cubemap, .frame_count = 2, .format = gray8, .mip_count = 2};
        const auto file = open(blob_of(with_header(header, images)));
        CHECK(file.face_count() == faces);
        CHECK(pixels_of(file, {.mip = 0, .frame = 1, .face = 5}).pixels[3].r == 15);
        CHECK(pixels_of(file, {.mip = 1, .frame = 1, .face = 2}).pixels[0].r == 112);
    }
}

TEST_CASE("a 7.6 texture may be compressed with Zstandard") {
    const auto pixels = noise(16);
    const auto packed = pack_zstd(pixels);
    Buffer file;
    file.put(Header{.minor_version = 6, .header_size = 96, .width = 4, .height = 4, .format = gray8});
    file.append(std::array<std::uint8_t, 5>{1});
    // The count of resources; the images and the compression settings; those settings.
    file.put(std::array<std::uint32_t, 10>{2, 0, 0, 0x30, 108, 0x435841, 96, 8, 93 << 16 | 6,
                                           static_cast<std::uint32_t>(packed.size())});
    file.append(packed);
    CHECK(hash_of(open(blob_of(file)).read({}, {})) == hash_of(pixels));
}

TEST_CASE("a bad texture is refused from its header, by name") {
    const auto refusal = [](const Header& header) { return open(blob_of(with_header(header, noise(10)), "a.vtf")); };
    CHECK_ERROR(refusal({.width = 4, .height = 4, .format = gray8}), "a.vtf is cut short: it has 74 of its 80 bytes");
    CHECK_ERROR(refusal({.width = 1, .height = 1, .format = 7}), "pixel format 7");
    CHECK_ERROR(refusal({.minor_version = 9}), "version 7.9");
    CHECK_ERROR(refusal({.width = 65535, .height = 65535}), "limit-exceeded");
    CHECK_ERROR(open(blob_of(bytes_of(std::string_view{"\x89PNG...."}))), "looks like a PNG picture");
}

CORPUS_TEST("every pixel format decodes as srctools decodes it") {
    const auto references = files_under(corpus_path("source/srctools/reference"));
    CHECK(references.size() == 24);
    for (const auto& reference : references) {
        const auto format = without_suffix(without_prefix(reference, "test_load_python_"), ".png");
        CAPTURE(format);
        const auto ours = pixels_of(open(corpus_blob(fmt::format("source/srctools/materials/sample_{}.vtf", format))));
        const auto theirs = read_png(corpus_blob("source/srctools/reference/" + reference).read_all());
        CHECK(largest_difference(ours, theirs) == 0);
    }
}

CORPUS_TEST("one picture is the same in every version and layout") {
    const std::string folder = "source/sourcepp/materials/ver/";
    const auto expected = pixels_of(open(corpus_blob(folder + "v72.vtf")));
    const auto names = files_under(corpus_path(folder));
    CHECK(names.size() == 18);
    for (const auto& name : names) {
        CAPTURE(name);
        // The 7.6 files were encoded again, with other rounding.
        CHECK(largest_difference(pixels_of(open(corpus_blob(folder + name))), expected) <=
              (name.starts_with("v76") ? 3 : 0));
    }
}

CORPUS_TEST("every texture of the corpus decodes, to its last image") {
    std::vector<archive::StoredFile> textures;
    for (const auto& file : files_under(corpus_path("source"))) {
        if (lower(file).ends_with(".vtf")) textures.emplace_back(corpus_blob("source/" + file));
    }
    std::vector<archive::Blob> pakfiles;
    for (const auto& map : corpus_maps()) pakfiles.push_back(bsp::File{corpus_blob(map), {}}.open(bsp::Lump::pakfile));
    // This map is of a version that we refuse, but has the only 7.6 cubemaps.
    const auto strata = corpus_blob("source/other-versions/maps/mp_lobby_v25.bsp");
    const auto entry = ByteReader{strata.head(sizeof(bsp::Header)), "map"}.read<bsp::Header>().lumps[40];
    pakfiles.push_back(strata.slice(entry.offset, entry.size, "pakfile"));
    for (const auto& pakfile : pakfiles) {
        if (pakfile.size() == 0) continue;
        const archive::Zip zip{pakfile};
        for (std::size_t index = 0; index < zip.entry_count(); ++index) {
            if (zip.path_of(index).ends_with(".vtf")) textures.push_back(must(zip.find(zip.path_of(index))));
        }
    }

    CHECK(textures.size() > 1200);
    for (const auto& texture : textures) {
        CAPTURE(texture.name());
        const File file{texture, {}};
        CHECK(pixels_of(file, {0, file.frame_count() - 1, file.face_count() - 1}).size == file.size());
    }
}

}  // namespace
}  // namespace dh::source::vtf
