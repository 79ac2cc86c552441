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

}  // namespace dh::voxels
