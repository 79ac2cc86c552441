#include <random>

#include "core/base/parallel.hpp"
#include "core/image/atlas.hpp"
#include "core/image/hdr.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/png.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/codecs.hpp"

namespace dh::image {
namespace {

using namespace test;

TEST_CASE("another reader sees the pixels of our PNGs, at any size") {
    for (const auto format : {PixelFormat::rgb8, PixelFormat::rgba8, PixelFormat::bc1_opaque, PixelFormat::bc3}) {
        // The last has several strips.
        for (const auto size : {Size{1, 1}, Size{5, 7}, Size{1, 9}, Size{701, 403}}) {
            const auto data = noise(encoded_size(format, size));
            const auto picture = decode(format, size, data);
            const auto read = read_png(encode_png(picture));
            CHECK(read.size == size);
            CHECK(read.pixels == render(picture).pixels);
        }
    }
}

TEST_CASE("a PNG is the same on one thread and on many") {
    const auto data = noise(1 << 20);
    const auto picture = decode(PixelFormat::bc1_opaque, {2048, 1024}, data);
    Hash alone;
    run_in_arena(1, [&] { alone = hash_of(encode_png(picture)); });
    CHECK(hash_of(encode_png(picture)) == alone);
}

TEST_CASE("a BC1 block has four colours, or three and a hole") {
    const auto first_row = [](PixelFormat format, std::uint16_t first, std::uint16_t second) {
        const std::array<std::uint16_t, 4> block{first, second, 0b11'10'01'00, 0};
        return render(decode(format, {4, 1}, bytes_of(block))).pixels;
    };
    constexpr Rgba red{255, 0, 0, 255};
    constexpr Rgba blue{0, 0, 255, 255};
    CHECK(first_row(PixelFormat::bc1, 0xf800, 0x001f) ==
          std::vector<Rgba>{red, blue, {170, 0, 85, 255}, {85, 0, 170, 255}});
    CHECK(first_row(PixelFormat::bc1, 0x001f, 0xf800) ==
          std::vector<Rgba>{blue, red, {127, 0, 127, 255}, {0, 0, 0, 0}});
    CHECK(first_row(PixelFormat::bc1_opaque, 0x001f, 0xf800).back() == Rgba{0, 0, 0, 255});
}

TEST_CASE("a two-channel normal gets its blue back") {
    const std::array<std::uint8_t, 16> block{204, 204, 0, 0, 0, 0, 0, 0, 128, 128};
    const auto pixel = render(decode(PixelFormat::bc5, {1, 1}, block)).pixels[0];
    CHECK(pixel.r == 204);
    CHECK(std::abs(pixel.b - 230) <= 1);  // x is 0.6, so z is 0.8.
}

TEST_CASE("half floats are linear light") {
    const std::array<std::uint16_t, 4> half_two_nan_one{0x3800, 0x4000, 0x7e00, 0x3c00};
    CHECK(render(decode(PixelFormat::rgba16_float, {1, 1}, bytes_of(half_two_nan_one))).pixels[0] ==
          Rgba{188, 255, 0, 255});
}

TEST_CASE("another reader sees the light of our HDR files") {
    HdrImage image{{16, 2}};
    const auto light = [](std::size_t pixel) { return 0.003F * std::pow(1.5F, static_cast<float>(pixel)); };
    for (std::size_t pixel = 0; pixel < 32; ++pixel)
        image.pixels.push_back(to_rgbe({light(pixel), light(pixel) / 2, 0}));

    const auto values = read_hdr(encode_hdr(image));
    REQUIRE(values.size() == 96);
    for (std::size_t pixel = 0; pixel < 32; ++pixel) {
        CHECK(values[3 * pixel] / light(pixel) == doctest::Approx(1).epsilon(0.002));
        CHECK(values[3 * pixel + 1] / light(pixel) == doctest::Approx(0.5).epsilon(0.004));
    }
}

TEST_CASE("an atlas holds every rectangle apart from the others, with little waste") {
    std::minstd_rand random{7};
    std::vector<Size> rectangles(3000);
    for (auto& rectangle : rectangles) rectangle = {random() % 33 + 1, random() % 33 + 1};
    const auto layout = pack_atlas(rectangles);

    std::vector<int> covers(layout.size.area());
    for (std::size_t index = 0; index < rectangles.size(); ++index) {
        const auto [left, top] = layout.corners[index];
        const auto [width, height] = rectangles[index];
        REQUIRE(left + width <= layout.size.width);
        for (std::size_t texel = 0; texel < width * height; ++texel) {
            ++covers.at((top + texel / width) * layout.size.width + left + texel % width);
        }
    }
    CHECK(std::ranges::max(covers) == 1);
    CHECK(std::ranges::count(covers, 0) < std::ssize(covers) / 10);
    CHECK_ERROR(pack_atlas(std::vector<Size>(100, {2048, 2048})), "limit-exceeded");
}

}  // namespace
}  // namespace dh::image
