#pragma once

#include "core/image/compose.hpp"
#include "core/image/resize.hpp"
#include "platforms/source/import/materials/texture_files.hpp"

namespace dh::source {

/// A recipe for a texture's frames. Recipes are built from one another, and nothing is decoded until one is opened.
struct Pixels {
    using Frames = std::function<image::Picture(std::size_t frame)>;

    /// The first file that it is made from, which gives it its name, its sampling and its frames.
    std::shared_ptr<const TextureFile> file;
    Hash key;
    image::Size size;
    bool has_alpha = false;
    std::function<Frames(const std::stop_token&)> open;
    /// Tells it from the usual way to read its file, in a texture's name.
    std::string_view ending;
};

enum class Holes : bool {
    as_the_header_says,
    /// A graphics card sees DXT1's holes even where the header does not mention them.
    as_drawn,
};

[[nodiscard]] Pixels pixels_of(const std::shared_ptr<const TextureFile>& file, image::Texels texels, Holes holes,
                               const std::stop_token& stop);

/// Whose frames are `change(frames, frame)`. `recipe` must say all that it depends on.
template <class Change>
[[nodiscard]] Pixels reframed(Pixels pixels, std::string_view recipe, Change change) {
    pixels.key = Hasher{}.add(pixels.key).add(recipe).finish();
    pixels.open = [open = std::move(pixels.open), change](const std::stop_token& stop) -> Pixels::Frames {
        return [frames = open(stop), change](std::size_t frame) { return change(frames, frame); };
    };
    return pixels;
}

/// With `change(Rgba&)` applied to each pixel.
template <class Change>
[[nodiscard]] Pixels changed(Pixels pixels, std::string_view recipe, Change change) {
    return reframed(std::move(pixels), recipe, [change](const Pixels::Frames& frames, std::size_t frame) {
        return image::filtered(frames(frame), change);
    });
}

/// The same, for a change that leaves no alpha worth keeping.
template <class Change>
[[nodiscard]] Pixels opaque(Pixels pixels, std::string_view recipe, Change change) {
    pixels.has_alpha = false;
    return changed(std::move(pixels), recipe, [change](image::Rgba& pixel) {
        pixel = change(pixel);
        pixel.a = 255;
    });
}

/// `mix(Rgba, Rgba)` of the two, at the size of the larger, and without alpha.
[[nodiscard]] Pixels mixed(const Pixels& first, const Pixels& second, std::string_view recipe, image::Mix mix);

/// The grid that holds every frame, or nothing for a still texture or one too large for that.
[[nodiscard]] std::optional<image::Size> flipbook_grid(const Pixels& pixels);
[[nodiscard]] Pixels flipbook_atlas(Pixels pixels, image::Size grid);

}  // namespace dh::source
