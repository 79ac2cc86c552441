#pragma once

#include <boost/container/small_vector.hpp>

#include "core/voxels/grid.hpp"

namespace dh::voxels {

/// Calls `visit(end, values)` with each cell of `around`, then its neighbours (west, east, north, south, below and
/// above), and last the same cell of `last`.
template <class Visit>
void zip_around(Row last, const Grid& around, int y, int z, Visit visit) {
    const auto own = around.row(y, z);
    const int width = own.back().end;
    boost::container::small_vector<Run, 64> to_west{{1, 0}};
    boost::container::small_vector<Run, 64> to_east;
    for (const auto [end, value] : own) {
        if (to_west.back().end < width) to_west.push_back({std::min(end + 1, width), value});
        if (end > 1) to_east.push_back({end - 1, value});
    }
    to_east.push_back({width, 0});
    zip<8>({own, Row{to_west.data(), to_west.size()}, Row{to_east.data(), to_east.size()}, around.row(y, z - 1),
            around.row(y, z + 1), around.row(y - 1, z), around.row(y + 1, z), last},
           visit);
}

}  // namespace dh::voxels
