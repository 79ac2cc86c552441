#include "core/image/compose.hpp"

#include <algorithm>

namespace dh::image {

std::span<const Rgba> Rows::at(std::size_t y) {
    const auto [width, height] = picture_.size;
    if (const auto top = y - y % band_height; top != top_) {
        picture_.read_band(top, std::span{band_}.first(width * std::min(band_height, height - top)));
        top_ = top;
    }
    return std::span{band_}.subspan(y % band_height * width, width);
}

Picture combined(Picture first, Picture second, Mix mix) {
    first.blocky = false;
    first.read_band = [read = std::move(first.read_band), second = std::move(second), mix](std::size_t top,
                                                                                           std::span<Rgba> band) {
        std::vector<Rgba> other(band.size());
        read(top, band);
        second.read_band(top, other);
        std::ranges::transform(band, other, band.begin(), mix);
    };
    return first;
}

Picture tiled(std::vector<Picture> cells, Size grid) {
    auto atlas = cells.front();
    const auto cell = atlas.size;
    atlas.size = {cell.width * grid.width, cell.height * grid.height};
    atlas.read_band = [cells = std::move(cells), cell, grid](std::size_t top, std::span<Rgba> band) {
        const auto width = cell.width * grid.width;
        std::ranges::fill(band, Rgba{});
        for (std::size_t column = 0; column < grid.width; ++column) {
            std::optional<Rows> rows;
            for (auto y = top; y < top + band.size() / width; ++y) {
                const auto index = y / cell.height * grid.width + column;
                if (index >= cells.size()) break;
                if (!rows || y % cell.height == 0) rows.emplace(cells[index]);
                std::ranges::copy(rows->at(y % cell.height), &band[(y - top) * width + column * cell.width]);
            }
        }
    };
    return atlas;
}

}  // namespace dh::image
