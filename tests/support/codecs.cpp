#include "tests/support/codecs.hpp"

#include <bzlib.h>
#include <lzma.h>
#include <zstd.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_HDR
#include <stb/stb_image.h>

#include <array>
#include <stdexcept>

namespace dh::test {

namespace {

void require(bool succeeded) {
    if (!succeeded) throw std::runtime_error{"a reference codec failed"};
}

}  // namespace

image::Bitmap read_png(Bytes png) {
    int width = 0;
    int height = 0;
    auto* pixels = stbi_load_from_memory(png.data(), static_cast<int>(png.size()), &width, &height, nullptr, 4);
    require(pixels != nullptr);
    image::Bitmap bitmap{{static_cast<std::size_t>(width), static_cast<std::size_t>(height)}};
    bitmap.pixels.resize(bitmap.size.area());
    std::memcpy(bitmap.pixels.data(), pixels, bitmap.size.area() * 4);
    stbi_image_free(pixels);
    return bitmap;
}

std::vector<float> read_hdr(Bytes hdr) {
    int width = 0;
    int height = 0;
    auto* values = stbi_loadf_from_memory(hdr.data(), static_cast<int>(hdr.size()), &width, &height, nullptr, 3);
    require(values != nullptr);
    std::vector<float> result(values, values + std::ptrdiff_t{3} * width * height);
    stbi_image_free(values);
    return result;
}

Buffer pack_lzma(Bytes bytes) {
    lzma_options_lzma options{};
    lzma_lzma_preset(&options, 0);
    const std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
    Buffer packed(bytes.size() * 2 + 1024);
    std::size_t size = 5;
    require(lzma_properties_encode(filters.data(), packed.data()) == LZMA_OK);
    require(lzma_raw_buffer_encode(filters.data(), nullptr, bytes.data(), bytes.size(), packed.data(), &size,
                                   packed.size()) == LZMA_OK);
    packed.resize(size);
    return packed;
}

Buffer pack_bzip2(Bytes bytes) {
    Buffer packed(bytes.size() * 2 + 1024);
    auto size = static_cast<unsigned>(packed.size());
    require(BZ2_bzBuffToBuffCompress(reinterpret_cast<char*>(packed.data()), &size,
                                     const_cast<char*>(chars_of(bytes).data()), static_cast<unsigned>(bytes.size()), 1,
                                     0, 0) == BZ_OK);
    packed.resize(size);
    return packed;
}

Buffer pack_zstd(Bytes bytes) {
    Buffer packed(ZSTD_compressBound(bytes.size()));
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

}  // namespace dh::test
