#include "platforms/source/import/materials/pixels.hpp"

#include <cmath>

#include "core/image/block_compression.hpp"
#include "platforms/source/import/stage_versions.hpp"

namespace dh::source {

namespace {

constexpr std::size_t max_atlas_side = 8192;
constexpr std::size_t max_atlas_cells = 64;

image::Picture decoded(const vtf::File& file, image::PixelFormat format, std::size_t frame,
                       const std::stop_token& stop) {
    const auto bytes = std::make_shared<const Buffer>(file.read({.frame = frame % file.frame_count()}, stop));
    auto picture = image::decode(format, file.size(), *bytes);
    picture.read_band = [bytes, read = std::move(picture.read_band)](std::size_t top, std::span<image::Rgba> band) {
        read(top, band);
    };
    return picture;
}

}  // namespace

Pixels pixels_of(const std::shared_ptr<const TextureFile>& file, image::Texels texels, Holes holes,
                 const std::stop_token& stop) {
    const auto& vtf = file->vtf;
    const bool has_unflagged_holes = holes == Holes::as_drawn && vtf.format() == image::PixelFormat::bc1_opaque &&
                                     image::has_bc1_holes(vtf.read({}, stop));
    const auto format = has_unflagged_holes ? image::PixelFormat::bc1 : vtf.format();
    if (vtf.has(vtf::flag::point_sampled)) texels = image::Texels::palette;

    Hasher key;
    key.add(stage_version::textures).add(file->hash).add(static_cast<std::uint64_t>(format));
    if (file->size != vtf.size())
        key.add(file->size.width).add(file->size.height).add(static_cast<std::uint64_t>(texels));
    const auto open = [file, format, texels](const std::stop_token& open_stop) -> Pixels::Frames {
        return [=, opened = file->vtf.opened(open_stop)](std::size_t frame) {
            return image::resized(decoded(opened, format, frame, open_stop), file->size, texels);
        };
    };
    const auto size = file->size;
    const bool is_scaled_as_data = size != vtf.size() && texels == image::Texels::data;
    return {file, key.finish(),
            size, image::has_alpha(format),
            open, has_unflagged_holes ? ".cutout" : is_scaled_as_data ? ".data" : ""};
}

Pixels mixed(const Pixels& first, const Pixels& second, std::string_view recipe, image::Mix mix) {
    const auto size = first.size.area() >= second.size.area() ? first.size : second.size;
    const auto open = [=](const std::stop_token& stop) -> Pixels::Frames {
        return [size, mix, firsts = first.open(stop), seconds = second.open(stop)](std::size_t frame) {
            return image::combined(image::resized(firsts(frame), size, image::Texels::data),
                                   image::resized(seconds(frame), size, image::Texels::data), mix);
        };
    };
    return {first.file, Hasher{}.add(first.key).add(second.key).add(recipe).finish(), size, false, open};
}

std::optional<image::Size> flipbook_grid(const Pixels& pixels) {
    const auto frames = pixels.file->vtf.frame_count();
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(frames))));
    const auto rows = (frames + columns - 1) / columns;
    const bool fits = columns <= max_atlas_cells && columns * pixels.size.width <= max_atlas_side &&
                      rows * pixels.size.height <= max_atlas_side;
    return frames > 1 && fits ? std::optional{image::Size{columns, rows}} : std::nullopt;
}

Pixels flipbook_atlas(Pixels pixels, image::Size grid) {
    const auto count = pixels.file->vtf.frame_count();
    pixels.size = {pixels.size.width * grid.width, pixels.size.height * grid.height};
    return reframed(std::move(pixels), fmt::format("flipbook {}", grid.width),
                    [count, grid](const Pixels::Frames& frames, std::size_t) {
                        std::vector<image::Picture> cells;
                        while (cells.size() < count) cells.push_back(frames(cells.size()));
                        return image::tiled(std::move(cells), grid);
                    });
}

}  // namespace dh::source
