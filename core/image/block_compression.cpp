#include "core/image/block_compression.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace dh::image {

namespace {

using Block = std::array<Rgba, 16>;
using Channel = std::array<std::uint8_t, 16>;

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

template <RisingEnds Rising>
inline std::array<Rgba, 4> colour_palette(const std::uint8_t* bytes) {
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
    return palette;
}

template <RisingEnds Rising>
inline Block colour_block(const std::uint8_t* bytes) {
    const auto palette = colour_palette<Rising>(bytes);
    Block block;
    auto indices = load<std::uint32_t>(bytes + 4);
    for (Rgba& pixel : block) {
        pixel = palette[indices & 3];
        indices >>= 2;
    }
    return block;
}

inline std::array<std::uint8_t, 8> channel_palette(const std::uint8_t* bytes) {
    std::array<std::uint8_t, 8> palette{bytes[0], bytes[1], 0, 0, 0, 0, 0, 255};
    if (bytes[0] > bytes[1]) {
        for (unsigned step = 1; step < 7; ++step) palette[step + 1] = mix<7>(bytes[0], bytes[1], step);
    } else {
        for (unsigned step = 1; step < 5; ++step) palette[step + 1] = mix<5>(bytes[0], bytes[1], step);
    }
    return palette;
}

inline Channel channel_block(const std::uint8_t* bytes) {
    const auto palette = channel_palette(bytes);
    Channel channel;
    auto indices = load<std::uint64_t>(bytes) >> 16;
    for (std::uint8_t& value : channel) {
        value = palette[indices & 7];
        indices >>= 3;
    }
    return channel;
}

template <std::size_t BlockSize, class DecodeBlock>
void decode_row(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band, DecodeBlock decode_block) {
    const auto rows = band.size() / width;
    for (std::size_t x = 0; x < width; x += 4, blocks += BlockSize) {
        const auto block = decode_block(blocks);
        // Whole blocks get copies of a constant size.
        if (rows == 4 && x + 4 <= width) {
            for (std::size_t y = 0; y < 4; ++y) std::memcpy(&band[y * width + x], &block[y * 4], 4 * sizeof(Rgba));
        } else {
            for (std::size_t y = 0; y < rows; ++y) {
                std::memcpy(&band[y * width + x], &block[y * 4], std::min<std::size_t>(4, width - x) * sizeof(Rgba));
            }
        }
    }
}

}  // namespace

void decode_bc1_opaque(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<8>(blocks, width, band, [](auto* bytes) { return colour_block<RisingEnds::last_is_black>(bytes); });
}

void decode_bc1(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<8>(blocks, width, band,
                  [](auto* bytes) { return colour_block<RisingEnds::last_is_transparent>(bytes); });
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
    decode_row<16>(blocks, width, band, [](const std::uint8_t* bytes) {
        auto block = colour_block<RisingEnds::nothing_special>(bytes + 8);
        const auto alphas = load<std::uint64_t>(bytes);
        for (std::size_t i = 0; i < 16; ++i) block[i].a = static_cast<std::uint8_t>((alphas >> (4 * i) & 15) * 17);
        return block;
    });
}

void decode_bc3(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<16>(blocks, width, band, [](const std::uint8_t* bytes) {
        // Whole pixels, since a processor stalls on reading a word whose byte it has just written.
        const auto colours =
            std::bit_cast<std::array<std::uint32_t, 4>>(colour_palette<RisingEnds::nothing_special>(bytes + 8));
        const auto alphas = channel_palette(bytes);
        auto colour_indices = load<std::uint32_t>(bytes + 12);
        auto alpha_indices = load<std::uint64_t>(bytes) >> 16;
        std::array<std::uint32_t, 16> block;
        for (auto& pixel : block) {
            pixel = (colours[colour_indices & 3] & 0xffffff) | std::uint32_t{alphas[alpha_indices & 7]} << 24;
            colour_indices >>= 2;
            alpha_indices >>= 3;
        }
        return block;
    });
}

void decode_bc4(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<8>(blocks, width, band, [](const std::uint8_t* bytes) {
        Block block;
        std::ranges::transform(channel_block(bytes), block.begin(),
                               [](std::uint8_t gray) { return Rgba{gray, gray, gray, 255}; });
        return block;
    });
}

void decode_bc5(const std::uint8_t* blocks, std::size_t width, std::span<Rgba> band) {
    decode_row<16>(blocks, width, band, [](const std::uint8_t* bytes) {
        Block block;
        std::ranges::transform(channel_block(bytes), channel_block(bytes + 8), block.begin(),
                               [](std::uint8_t red, std::uint8_t green) {
                                   const float x = static_cast<float>(red) / 127.5F - 1;
                                   const float y = static_cast<float>(green) / 127.5F - 1;
                                   const float z = std::sqrt(std::max(0.0F, 1 - x * x - y * y));
                                   return Rgba{red, green, static_cast<std::uint8_t>(z * 127.5F + 128), 255};
                               });
        return block;
    });
}

}  // namespace dh::image
