#include "core/image/read_image.hpp"

#include <utility>

#include "core/archive/decompress.hpp"

namespace {
/// stb grows a PNG's buffer for as long as its data goes on, whatever size its header states.
thread_local std::size_t largest_growth = 0;
}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STBI_MALLOC std::malloc
#define STBI_FREE std::free
#define STBI_REALLOC(block, size) (std::cmp_greater(size, largest_growth) ? nullptr : std::realloc(block, size))
#define STBI_NO_STDIO
#define STBI_NO_HDR
#define STBI_NO_LINEAR
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_MAX_DIMENSIONS 16384
#include <stb/stb_image.h>

#include "core/base/error.hpp"

namespace dh::image {

Bitmap read_image(Bytes file, std::string_view name) {
    int width = 0;
    int height = 0;
    const auto length = static_cast<int>(std::min<std::size_t>(file.size(), INT32_MAX));
    stbi_info_from_memory(file.data(), length, &width, &height, nullptr);
    const auto unpacked = std::uint64_t{sizeof(Rgba)} * std::abs(std::int64_t{width}) * std::abs(std::int64_t{height});
    if (std::max(width, height) <= STBI_MAX_DIMENSIONS) archive::require_unpackable(name, file.size(), unpacked);
    // Room for 16-bit samples, interlacing, and a buffer that doubles.
    largest_growth = 8 * unpacked + 2 * file.size() + (1 << 20);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(file.data(), length, &width, &height, nullptr, 4), stbi_image_free};
    if (!pixels && std::string_view{stbi_failure_reason()} == "too large")
        throw Error{Code::limit_exceeded, "{} passes the limit of {} pixels a side.", name, STBI_MAX_DIMENSIONS};
    if (!pixels || width == 0 || height == 0)
        throw Error{Code::wrong_format, "{} is damaged, or no PNG, JPEG, TGA, BMP, GIF or PSD.", name};
    const Size size{static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
    const auto* first = reinterpret_cast<const Rgba*>(pixels.get());
    return {size, {first, first + size.area()}};
}

}  // namespace dh::image
