#include "core/image/block_encoder.hpp"

#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

#include <array>

namespace dh::image {

namespace {

Buffer encode_blocks(const Bitmap& bitmap, std::size_t block_size) {
    Buffer blocks;
    for (std::size_t top = 0; top < bitmap.size.height; top += 4) {
        for (std::size_t left = 0; left < bitmap.size.width; left += 4) {
            std::array<Rgba, 16> pixels{};
            for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = bitmap.at(left + i % 4, top + i / 4);
            blocks.resize(blocks.size() + block_size);
            stb_compress_dxt_block(blocks.end() - block_size, bytes_of(pixels).data(), block_size == 16 ? 1 : 0,
                                   STB_DXT_HIGHQUAL);
        }
    }
    return blocks;
}

}  // namespace

Buffer encode_bc1(const Bitmap& bitmap) {
    return encode_blocks(bitmap, 8);
}

Buffer encode_bc3(const Bitmap& bitmap) {
    return encode_blocks(bitmap, 16);
}

}  // namespace dh::image
