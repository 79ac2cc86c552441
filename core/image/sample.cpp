#include "core/image/sample.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace dh::image {

namespace {

std::size_t wrapped(float pixel, std::size_t count, Wrap wrap) {
    const auto size = static_cast<float>(count);
    if (wrap == Wrap::repeat) pixel = glm::mod(pixel, size);
    if (wrap == Wrap::mirror) pixel = size - 0.5F - std::abs(glm::mod(pixel, 2 * size) - size + 0.5F);
    return pixel > 0 ? static_cast<std::size_t>(std::min(pixel, size)) : 0;
}

}  // namespace

Rgba sample(const Bitmap& bitmap, glm::vec2 uv, Wrap wrap) {
    const auto place = uv * glm::vec2{bitmap.size.width, bitmap.size.height} - 0.5F;
    const auto first = glm::floor(place);
    const auto at = [&](float right, float down) {
        const auto pixel = bitmap.at(wrapped(first.x + right, bitmap.size.width, wrap),
                                     wrapped(first.y + down, bitmap.size.height, wrap));
        return glm::vec4{pixel.r, pixel.g, pixel.b, pixel.a};
    };
    const auto share = place - first;
    const glm::vec<4, std::uint8_t> mixed{
        glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y) + 0.5F};
    return {mixed.r, mixed.g, mixed.b, mixed.a};
}

Bitmap scaled(Bitmap bitmap, Size size, Texels texels) {
    const auto smaller = texels == Texels::palette
                             ? size
                             : Size{std::min(size.width, bitmap.size.width), std::min(size.height, bitmap.size.height)};
    if (smaller != bitmap.size) bitmap = render(resized(opaque_picture(bitmap), smaller, texels));
    if (size == bitmap.size) return bitmap;
    return render(painted(size, [&](std::size_t x, std::size_t y) {
        return sample(bitmap, (glm::vec2{x, y} + 0.5F) / glm::vec2{size.width, size.height}, Wrap::clamp);
    }));
}

}  // namespace dh::image
