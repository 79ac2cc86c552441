#pragma once

#include <optional>
#include <vector>

#include "core/image/picture.hpp"

/// Pictures made of other pictures.
namespace dh::image {

/// A picture's rows in any order, at the cost of one band for each step into another. Borrows it.
class Rows {
public:
    explicit Rows(const Picture& picture) : picture_(picture), band_(picture.size.width * band_height) {}

    /// Good until the next call.
    [[nodiscard]] std::span<const Rgba> at(std::size_t y);

private:
    const Picture& picture_;
    std::vector<Rgba> band_;
    std::optional<std::size_t> top_;
};

using Mix = Rgba (*)(Rgba, Rgba);

/// Of two pictures of one size.
[[nodiscard]] Picture combined(Picture first, Picture second, Mix mix);

/// Pictures of one size in rows from the top left. Cells that are left over are clear black.
[[nodiscard]] Picture tiled(std::vector<Picture> cells, Size grid);

}  // namespace dh::image
