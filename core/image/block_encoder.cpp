#include "core/image/block_encoder.hpp"

#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

#include <array>

#include "core/base/parallel.hpp"

namespace dh::image {

namespace {

Buffer encode_blocks(const Bitmap& bitmap, std::size_t block_size) {
    const auto columns = (bitmap.size.width + 3) / 4;
    const auto rows = (bitmap.size.height + 3) / 4;
    Buffer blocks(columns * rows * block_size);
    parallel_for(rows, [&](std::size_t row) {
        for (std::size_t column = 0; column < columns; ++column) {
            std::array<Rgba, 16> pixels{};
            for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = bitmap.at(4 * column + i % 4, 4 * row + i / 4);
            stb_compress_dxt_block(blocks.data() + (row * columns + column) * block_size, bytes_of(pixels).data(),
                                   block_size == 16 ? 1 : 0, STB_DXT_HIGHQUAL);
        }
    });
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
