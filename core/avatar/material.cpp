#include "core/avatar/material.hpp"

#include "core/base/error.hpp"
#include "core/image/color.hpp"
#include "core/image/read_image.hpp"

namespace dh::avatar {

Texture texture_of(const archive::Blob& file) {
    return {file.name(), [file] { return image::read_image(file.read_all(), file.name()); }};
}

Texture missing_texture(const std::string& reason) {
    return {reason, [reason]() -> image::Bitmap { throw Error{Code::file_missing, "{}", reason}; }};
}

Texture channel_of(Texture texture, std::size_t channel) {
    if (!texture) return texture;
    texture.name += fmt::format("@{}", "rgba"[channel]);
    texture.load = [load = std::move(texture.load), channel] {
        auto bitmap = load();
        for (auto& pixel : bitmap.pixels) {
            const auto grey = std::array{pixel.r, pixel.g, pixel.b, pixel.a}[channel];
            pixel = {grey, grey, grey, 255};
        }
        return bitmap;
    };
    return texture;
}

Vec4 linear_tint(Vec4 color) {
    return {image::srgb_to_linear(color.r), image::srgb_to_linear(color.g), image::srgb_to_linear(color.b), color.a};
}

}  // namespace dh::avatar
