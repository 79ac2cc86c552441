#include "core/image/block_compression.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace dh::image {

namespace {

/// Where the 4 by 4 pixels of a block go.
struct Block {
    Rgba* top_left = nullptr;
    std::size_t stride = 0;

    /// With `pixel_at(index)`, counted row by row.
    void fill(auto pixel_at) const {
        for (std::size_t y = 0; y < 4; ++y) {
            for (std::size_t x = 0; x < 4; ++x) top_left[y * stride + x] = pixel_at(4 * y + x);
        }
    }
};

template <class T>
T load(const std::uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

template <unsigned Parts>
std::uint8_t mix(unsigned from, unsigned to, unsigned step) {
    return static_cast<std::uint8_t>((from * (Parts - step) + to * step) / Parts);
}

template <unsigned Parts>
Rgba mix(Rgba from, Rgba to, unsigned step) {
    return {mix<Parts>(from.r, to.r, step), mix<Parts>(from.g, to.g, step), mix<Parts>(from.b, to.b, step), 255};
}

/// What a block means by ends in rising order.
enum class RisingEnds : std::uint8_t { nothing_special, last_is_black, last_is_transparent };

/// Gives a function from a pixel's index to its colour.
template <RisingEnds Rising>
inline auto colours_in(const std::uint8_t* bytes) {
    const auto first = load<std::uint16_t>(bytes);
    const auto second = load<std::uint16_t>(bytes + 2);
    std::array<Rgba, 4> palette{from_bgr565(first), from_bgr565(second)};
    if (Rising == RisingEnds::nothing_special || first > second) {
        palette[2] = mix<3>(palette[0], palette[1], 1);
        palette[3] = mix<3>(palette[0], palette[1], 2);
    } else {
        palette[2] = mix<2>(palette[0], palette[1], 1);
        palette[3].a = Rising == RisingEnds::last_is_black ? 255 : 0;
    }
    return [palette, picks = load<std::uint32_t>(bytes + 4)](std::size_t index) {
        return palette[picks >> 2 * index & 3];
    };
}

/// The same for one channel.
inline auto channel_in(const std::uint8_t* bytes) {
    std::array<std::uint8_t, 8> palette{bytes[0], bytes[1], 0, 0, 0, 0, 0, 255};
    if (bytes[0] > bytes[1]) {
        for (unsigned step = 1; step < 7; ++step) palette[step + 1] = mix<7>(bytes[0], bytes[1], step);
    } else {
        for (unsigned step = 1; step < 5; ++step) palette[step + 1] = mix<5>(bytes[0], bytes[1], step);
    }
    return [palette, picks = load<std::uint64_t>(bytes) >> 16](std::size_t index) {
        return palette[picks >> 3 * index & 7];
    };
}

/// The colours of DXT3 and DXT5 come after their alpha.
inline void fill_with_alpha(Block block, const std::uint8_t* bytes, auto alpha_at) {
    block.fill([&, colour_at = colours_in<RisingEnds::nothing_special>(bytes + 8)](std::size_t index) {
        // As one word, or each byte is copied by itself.
        return std::bit_cast<Rgba>((std::bit_cast<std::uint32_t>(colour_at(index)) & 0xffffff) |
                                   std::uint32_t{alpha_at(index)} << 24);
    });
}

template <std::size_t BlockSize, class DecodeBlock>
void decode_row(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band, DecodeBlock decode_block) {
    const auto rows = band.size() / width;
    std::size_t x = 0;
    for (; rows == 4 && x + 4 <= width; x += 4, blocks += BlockSize) decode_block(blocks, Block{&band[x], width});
    for (std::array<Rgba, 16> whole; x < width; x += 4, blocks += BlockSize) {
        decode_block(blocks, Block{whole.data(), 4});
        for (std::size_t y = 0; y < rows; ++y)
            std::copy_n(&whole[y * 4], std::min<std::size_t>(4, width - x), &band[y * width + x]);
    }
}

}  // namespace

void decode_bc1_opaque(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<8>(blocks, width, band,
                  [](auto* bytes, Block block) { block.fill(colours_in<RisingEnds::last_is_black>(bytes)); });
}

void decode_bc1(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<8>(blocks, width, band,
                  [](auto* bytes, Block block) { block.fill(colours_in<RisingEnds::last_is_transparent>(bytes)); });
}

bool has_bc1_holes(std::span<const std::uint8_t> blocks) {
    for (; blocks.size() >= 8; blocks = blocks.subspan(8)) {
        const auto indices = load<std::uint32_t>(&blocks[4]);
        const bool uses_last = (indices & indices >> 1 & 0x55555555) != 0;
        if (uses_last && load<std::uint16_t>(blocks.data()) <= load<std::uint16_t>(&blocks[2])) return true;
    }
    return false;
}

void decode_bc2(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<16>(blocks, width, band, [](auto* bytes, Block block) {
        fill_with_alpha(block, bytes, [alphas = load<std::uint64_t>(bytes)](std::size_t index) {
            return static_cast<std::uint8_t>((alphas >> 4 * index & 15) * 17);
        });
    });
}

void decode_bc3(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<16>(blocks, width, band,
                   [](auto* bytes, Block block) { fill_with_alpha(block, bytes, channel_in(bytes)); });
}

void decode_bc4(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<8>(blocks, width, band, [](auto* bytes, Block block) {
        block.fill(
            [gray = channel_in(bytes)](std::size_t index) { return Rgba{gray(index), gray(index), gray(index), 255}; });
    });
}

void decode_bc5(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<16>(blocks, width, band, [](auto* bytes, Block block) {
        block.fill([red = channel_in(bytes), green = channel_in(bytes + 8)](std::size_t index) {
            const float x = static_cast<float>(red(index)) / 127.5F - 1;
            const float y = static_cast<float>(green(index)) / 127.5F - 1;
            const float z = std::sqrt(std::max(0.0F, 1 - x * x - y * y));
            return Rgba{red(index), green(index), static_cast<std::uint8_t>(z * 127.5F + 128), 255};
        });
    });
}

}  // namespace dh::image
