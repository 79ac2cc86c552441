#include "core/voxels/build.hpp"

namespace dh::voxels {

std::uint8_t BlockKind::eighths() const {
    constexpr int half = fine / 2;
    if (role != Role::opaque && role != Role::clear) return 0;
    int bits = 0;
    for (const auto& box : boxes) {
        if (box.lower % half != Index3{0} || box.upper % half != Index3{0}) return 0;
        for (int bit = 0; bit < 8; ++bit)
            bits |= box.holds(Index3{bit & 1, bit >> 2, bit >> 1 & 1} * half) ? 1 << bit : 0;
    }
    return static_cast<std::uint8_t>(bits);
}

Grid in_eighths(const Grid& cells, std::span<const Filling> fillings, const std::stop_token& stop) {
    const auto halve = [&](int y, int z, Slice& slice) {
        for (int x = 0; const auto [end, kind] : cells.row(y / 2, z / 2)) {
            const auto [eighths, value] = fillings[kind];
            const auto pair = eighths >> (4 * (y & 1) + 2 * (z & 1)) & 3;
            if (pair == 0 || pair == 3) slice.add(x = 2 * end, pair == 0 ? 0 : value);
            for (; x < 2 * end; ++x) slice.add(x + 1, (pair >> (x & 1) & 1) != 0 ? value : 0);
        }
    };
    return Grid::by_rows(2 * cells.size(), halve, stop);
}

}  // namespace dh::voxels
