#include "core/voxels/grid.hpp"

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

namespace dh::voxels {

Grid::Grid(Index3 size, const std::function<void(int, Slice&)>& fill, const std::stop_token& stop)
    : size_(size), slices_(size.z) {
    parallel_for(slices_.size(), [&](std::size_t z) {
        throw_if_canceled(stop);
        fill(static_cast<int>(z), slices_[z]);
        slices_[z].shrink();
    });
}

Grid Grid::mapped(std::span<const std::uint32_t> values, const std::stop_token& stop) const {
    const auto fill = [&](int y, int z, Slice& slice) {
        for (const auto [end, value] : row(y, z)) slice.add(end, values[value]);
    };
    return by_rows(size_, fill, stop);
}

}  // namespace dh::voxels
