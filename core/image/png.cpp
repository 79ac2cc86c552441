#include "core/image/png.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/archive/deflate.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

namespace dh::image {

namespace {

constexpr std::size_t strip_pixels = 256 << 10;

enum class Filter : std::uint8_t { none = 0, up = 2 };

template <class Fill>
void put_chunk(Buffer& png, std::string_view type, Fill fill) {
    const auto start = png.size();
    png.put(std::uint32_t{0});
    png.append(type);
    fill();
    const auto length = std::byteswap(static_cast<std::uint32_t>(png.size() - start - 8));
    std::memcpy(png.data() + start, &length, sizeof(length));
    png.put(std::byteswap(archive::crc32_of(Bytes{png}.subspan(start + 4))));
}

std::size_t channels_of(const Picture& picture) {
    return picture.has_alpha ? 4 : picture.is_gray ? 1 : 3;
}

/// Writes one byte past the row when it has no alpha.
void pack_row(std::span<const Rgba> row, std::size_t channels, std::uint8_t* out) {
    if (channels == 1) {
        std::ranges::transform(row, out, &Rgba::r);
        return;
    }
    if (channels == 4) {
        std::memcpy(out, row.data(), row.size_bytes());
        return;
    }
    for (const Rgba& pixel : row) {
        std::memcpy(out, &pixel, sizeof(pixel));
        out += 3;
    }
}

/// From the last row back, so that each row still sees the plain one above it.
void subtract_rows_above(MutableBytes lines, std::size_t line_size) {
    for (auto* line = lines.data() + lines.size() - line_size; line != lines.data(); line -= line_size) {
        line[0] = static_cast<std::uint8_t>(Filter::up);
        std::transform(line + 1, line + line_size, line + 1 - line_size, line + 1,
                       [](std::uint8_t value, std::uint8_t above) { return static_cast<std::uint8_t>(value - above); });
    }
}

Buffer scanlines(const Picture& picture, std::size_t top, std::size_t bottom) {
    const auto width = picture.size.width;
    const auto line_size = 1 + width * channels_of(picture);
    Buffer lines((bottom - top) * line_size + 1);
    std::vector<Rgba> band(width * band_height);
    for (auto y = top; y < bottom; ++y) {
        if (y % band_height == 0)
            picture.read_band(y, std::span{band}.first(width * std::min(band_height, bottom - y)));
        auto* line = lines.data() + (y - top) * line_size;
        line[0] = static_cast<std::uint8_t>(Filter::none);
        pack_row(std::span{band}.subspan(y % band_height * width, width), channels_of(picture), line + 1);
    }
    lines.resize(lines.size() - 1);
    if (!picture.blocky) subtract_rows_above(lines, line_size);
    return lines;
}

struct Strip {
    Buffer chunk;
    std::uint32_t adler = 1;
    std::size_t plain_size = 0;
};

Strip encode_strip(const Picture& picture, std::size_t top, std::size_t bottom) {
    const auto lines = scanlines(picture, top, bottom);
    Strip strip{.adler = archive::adler32_of(lines), .plain_size = lines.size()};
    put_chunk(strip.chunk, "IDAT", [&] {
        if (top == 0) strip.chunk.append("\x78\x01");
        archive::append_deflated(strip.chunk, lines,
                                 bottom == picture.size.height ? archive::Piece::last : archive::Piece::inner);
    });
    return strip;
}

}  // namespace

Buffer encode_png(const Picture& picture, const std::stop_token& stop) {
    const auto size = picture.size;
    const auto strip_height = std::max<std::size_t>(1, strip_pixels / size.width / band_height) * band_height;
    std::vector<Strip> strips((size.height + strip_height - 1) / strip_height);
    parallel_for(strips.size(), [&](std::size_t index) {
        throw_if_canceled(stop);
        strips[index] = encode_strip(picture, index * strip_height, std::min((index + 1) * strip_height, size.height));
    });

    Buffer png{"\x89PNG\r\n\x1a\n"};
    put_chunk(png, "IHDR", [&] {
        png.put(std::byteswap(static_cast<std::uint32_t>(size.width)));
        png.put(std::byteswap(static_cast<std::uint32_t>(size.height)));
        const std::uint8_t colour_type = picture.has_alpha ? 6 : picture.is_gray ? 0 : 2;
        png.put(std::array<std::uint8_t, 5>{8, colour_type, 0, 0, 0});
    });
    std::uint32_t adler = 1;
    for (auto& strip : strips) {
        throw_if_canceled(stop);
        png.append(std::exchange(strip.chunk, {}));
        adler = archive::joined_adler32(adler, strip.adler, strip.plain_size);
    }
    put_chunk(png, "IDAT", [&] { png.put(std::byteswap(adler)); });
    put_chunk(png, "IEND", [] {});
    return png;
}

}  // namespace dh::image
