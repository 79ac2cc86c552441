#include "core/voxels/neighbours.hpp"
#include "core/voxels/voxelize.hpp"

namespace dh::voxels {

namespace {

/// Whether a cell is upright wall on only the side `near`, of a neighbour there that has all of that wall and more.
/// `shift` leads from an eighth to the one across the cell.
bool is_backed(std::uint8_t own, std::uint8_t neighbour, int near, int shift) {
    if (own == 0 || (own & ~near) != 0 || (own & 0x0f) != own >> 4) return false;
    const int both_sides = (near & 1) != 0 ? own | own << shift : own | own >> shift;
    return (neighbour & both_sides) == both_sides;
}

/// The side on which a cell of half a wall is backed, if it is.
enum Backing : std::uint8_t { unbacked, west, east, north, south };

Backing backing_of(const std::array<std::uint32_t, 8>& values) {
    const auto is_on = [&](Backing side, int near, int shift) {
        return is_backed(Cell::of(values[0]).solid, Cell::of(values[side]).solid, near, shift);
    };
    return is_on(west, 0x55, 1)    ? west
           : is_on(east, 0xaa, 1)  ? east
           : is_on(north, 0x33, 2) ? north
           : is_on(south, 0xcc, 2) ? south
                                   : unbacked;
}

/// Two that touch and draw back different ways would leave a gap between them.
bool can_go(const std::array<std::uint32_t, 8>& backings) {
    const auto own = backings[0];
    const auto beside = own <= east ? north : west;
    const auto goes_along = [&](std::uint32_t other) { return other == unbacked || other == own; };
    return own != unbacked && backings[own] == unbacked &&
           std::ranges::all_of(std::array{backings[beside], backings[beside + 1], backings[5], backings[6]},
                               goes_along);
}

/// Of ones and zeros: each one makes its six neighbours ones.
Grid spread(const Grid& marks, const std::stop_token& stop) {
    const auto size = marks.size();
    return Grid::by_rows(
        size,
        [&](int y, int z, Slice& slice) {
            const auto own = marks.row(y, z);
            const auto add_with_neighbours = [&](Row wider) {
                zip<5>({wider, marks.row(y - 1, z), marks.row(y + 1, z), marks.row(y, z - 1), marks.row(y, z + 1)},
                       [&](int end, const auto& values) {
                           slice.add(end, values[0] | values[1] | values[2] | values[3] | values[4]);
                       });
            };
            if (own.size() == 1) return add_with_neighbours(own);
            boost::container::small_vector<Run, 64> wider;
            for (const auto [end, value] : own) {
                const int moved = end == size.x ? end : value != 0 ? end + 1 : end - 1;
                if (moved > (wider.empty() ? 0 : wider.back().end)) wider.push_back({moved, value});
            }
            add_with_neighbours({wider.data(), wider.size()});
        },
        stop);
}

}  // namespace

Grid widen_openings(const Grid& cells, const std::stop_token& stop) {
    const auto is_upright_part = [](Run run) {
        const auto solid = Cell::of(run.value).solid;
        return (solid & 0x0f) == solid >> 4 && solid != 0 && solid != 0xff;
    };
    const auto backings = Grid::by_rows(
        cells.size(),
        [&](int y, int z, Slice& slice) {
            if (std::ranges::none_of(cells.row(y, z), is_upright_part)) return slice.add(cells.size().x, unbacked);
            zip_around(cells.row(y, z), cells, y, z,
                       [&](int end, const auto& values) { slice.add(end, backing_of(values)); });
        },
        stop);
    return Grid::by_rows(
        cells.size(),
        [&](int y, int z, Slice& slice) {
            if (const auto row = backings.row(y, z); row.size() == 1 && row[0].value == unbacked) {
                for (const auto [end, value] : cells.row(y, z)) slice.add(end, value);
                return;
            }
            zip_around(cells.row(y, z), backings, y, z, [&](int end, const auto& values) {
                slice.add(end, can_go(values) ? Cell{0, Cell::of(values.back()).liquid}.value() : values.back());
            });
        },
        stop);
}

Grid trim_rock(const Grid& cells, const level::Level& level, int shell, const std::stop_token& stop) {
    auto near = Grid::by_rows(
        cells.size(),
        [&](int y, int z, Slice& slice) {
            for (const auto [end, value] : cells.row(y, z))
                slice.add(end, shell == 0 || Cell::of(value).solid != 0xff ? 1 : 0);
        },
        stop);
    const auto is_sky = [](const level::Material& material) { return material.substance == level::Substance::sky; };
    // The cells that are near and not sky, as they are or as ones.
    const auto kept = [&](bool as_marks) {
        return Grid::by_rows(
            cells.size(),
            [&](int y, int z, Slice& slice) {
                zip<2>({cells.row(y, z), near.row(y, z)}, [&](int end, const auto& values) {
                    slice.add(end, values[1] == 0 || is_sky(level.materials[Cell::of(values[0]).material])
                                       ? 0
                                       : values[as_marks ? 1 : 0]);
                });
            },
            stop);
    };
    const bool has_sky = std::ranges::any_of(level.materials, is_sky);
    for (int step = 0; step < shell; ++step) {
        // Rock that is only near through the sky would be left as a frame around it.
        if (has_sky && step > 0) near = kept(true);
        near = spread(near, stop);
    }
    return kept(false);
}

}  // namespace dh::voxels
