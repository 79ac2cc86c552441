#include "core/image/pixel_format.hpp"

#include <glm/gtc/packing.hpp>

#include <array>

#include "core/base/error.hpp"
#include "core/image/block_compression.hpp"
#include "core/image/color.hpp"

namespace dh::image {

namespace {

using DecodeBand = void (*)(const std::uint8_t* data, std::size_t width, std::span<Rgba> band);

enum class Alpha : bool { no, yes };

struct Layout {
    std::size_t unit_size = 0;  ///< Bytes in a pixel or a block.
    std::size_t unit_side = 1;
    Alpha alpha = Alpha::no;
    DecodeBand decode = nullptr;
};

/// A format whose pixels are `Count` values of `T`.
template <class T, std::size_t Count, class Convert>
constexpr Layout plain(Alpha alpha, Convert /*convert*/) {
    return {sizeof(T) * Count, 1, alpha, [](const std::uint8_t* data, std::size_t, std::span<Rgba> band) {
                for (Rgba& pixel : band) {
                    std::array<T, Count> values;
                    std::memcpy(values.data(), data, sizeof(values));
                    pixel = std::apply(Convert{}, values);
                    data += sizeof(values);
                }
            }};
}

constexpr std::uint8_t byte(unsigned value) {
    return static_cast<std::uint8_t>(value);
}

constexpr Rgba blue_keyed(Rgba pixel) {
    return pixel == Rgba{0, 0, 255, 255} ? Rgba{} : pixel;
}

constexpr Rgba from_bgra5551(unsigned word) {
    const auto widen = [](unsigned bits) { return byte((bits & 31) << 3 | (bits & 31) >> 2); };
    return {widen(word >> 10), widen(word >> 5), widen(word), byte((word >> 15) * 255)};
}

constexpr Rgba from_bgra4444(unsigned word) {
    const auto widen = [](unsigned bits) { return byte((bits & 15) * 17); };
    return {widen(word >> 8), widen(word >> 4), widen(word), widen(word >> 12)};
}

constexpr Rgba from_rgb565(unsigned word) {
    const auto swapped = from_bgr565(word);
    return {swapped.b, swapped.g, swapped.r, 255};
}

Rgba from_linear(float r, float g, float b, float a) {
    const auto alpha = a > 0 ? byte(static_cast<unsigned>(std::lround(std::min(a, 1.0F) * 255))) : byte(0);
    return {linear_to_srgb8(r), linear_to_srgb8(g), linear_to_srgb8(b), alpha};
}

Layout layout_of(PixelFormat format) {
    using enum PixelFormat;
    using enum Alpha;
    using U8 = std::uint8_t;
    using U16 = std::uint16_t;
    switch (format) {
        case rgba8: return plain<U8, 4>(yes, [](U8 r, U8 g, U8 b, U8 a) { return Rgba{r, g, b, a}; });
        case abgr8: return plain<U8, 4>(yes, [](U8 a, U8 b, U8 g, U8 r) { return Rgba{r, g, b, a}; });
        case gbar8: return plain<U8, 4>(yes, [](U8 g, U8 b, U8 a, U8 r) { return Rgba{r, g, b, a}; });
        case bgra8: return plain<U8, 4>(yes, [](U8 b, U8 g, U8 r, U8 a) { return Rgba{r, g, b, a}; });
        case bgrx8: return plain<U8, 4>(no, [](U8 b, U8 g, U8 r, U8) { return Rgba{r, g, b, 255}; });
        case rgb8: return plain<U8, 3>(no, [](U8 r, U8 g, U8 b) { return Rgba{r, g, b, 255}; });
        case bgr8: return plain<U8, 3>(no, [](U8 b, U8 g, U8 r) { return Rgba{r, g, b, 255}; });
        case rgb8_blue_keyed: return plain<U8, 3>(yes, [](U8 r, U8 g, U8 b) { return blue_keyed({r, g, b, 255}); });
        case bgr8_blue_keyed: return plain<U8, 3>(yes, [](U8 b, U8 g, U8 r) { return blue_keyed({r, g, b, 255}); });
        case rg8: return plain<U8, 2>(no, [](U8 r, U8 g) { return Rgba{r, g, 0, 255}; });
        case gray8: return plain<U8, 1>(no, [](U8 gray) { return Rgba{gray, gray, gray, 255}; });
        case gray_alpha8: return plain<U8, 2>(yes, [](U8 gray, U8 a) { return Rgba{gray, gray, gray, a}; });
        case alpha8: return plain<U8, 1>(yes, [](U8 a) { return Rgba{0, 0, 0, a}; });
        case rgb565: return plain<U16, 1>(no, [](U16 word) { return from_rgb565(word); });
        case bgr565: return plain<U16, 1>(no, [](U16 word) { return from_bgr565(word); });
        case bgrx5551: return plain<U16, 1>(no, [](U16 word) { return from_bgra5551(word | 0x8000U); });
        case bgra5551: return plain<U16, 1>(yes, [](U16 word) { return from_bgra5551(word); });
        case bgra4444: return plain<U16, 1>(yes, [](U16 word) { return from_bgra4444(word); });
        case rgba16: return plain<U16, 4>(yes, [](auto... value) { return Rgba{byte(value >> 8U)...}; });
        case rgba16_float:
            return plain<U16, 4>(yes, [](auto... half) { return from_linear(glm::unpackHalf1x16(half)...); });
        case gray32_float: return plain<float, 1>(no, [](float gray) { return from_linear(gray, gray, gray, 1); });
        case rgb32_float: return plain<float, 3>(no, [](auto... value) { return from_linear(value..., 1); });
        case rgba32_float: return plain<float, 4>(yes, [](auto... value) { return from_linear(value...); });
        case bc1_opaque: return {8, 4, no, decode_bc1_opaque};
        case bc1: return {8, 4, yes, decode_bc1};
        case bc2: return {16, 4, yes, decode_bc2};
        case bc3: return {16, 4, yes, decode_bc3};
        case bc4: return {8, 4, no, decode_bc4};
        case bc5: break;
    }
    return {16, 4, no, decode_bc5};
}

std::uint64_t size_in(const Layout& layout, Size size) {
    const auto units = [&](std::uint64_t pixels) { return (pixels + layout.unit_side - 1) / layout.unit_side; };
    return units(size.width) * units(size.height) * layout.unit_size;
}

}  // namespace

bool has_alpha(PixelFormat format) {
    return layout_of(format).alpha == Alpha::yes;
}

std::uint64_t encoded_size(PixelFormat format, Size size) {
    return size_in(layout_of(format), size);
}

Picture decode(PixelFormat format, Size size, Bytes data) {
    const auto layout = layout_of(format);
    if (data.size() < size_in(layout, size)) throw Error{Code::file_truncated, "A picture's pixels are cut short."};
    return {size, layout.alpha == Alpha::yes, layout.unit_side > 1, [=](std::size_t top, std::span<Rgba> band) {
                layout.decode(data.data() + size_in(layout, {size.width, top}), size.width, band);
            }};
}

}  // namespace dh::image
