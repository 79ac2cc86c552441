#include "core/voxels/reach.hpp"

#include <bit>

#include "core/voxels/marks.hpp"
#include "core/voxels/regions.hpp"

namespace dh::voxels {

namespace {

using BlockRole = BlockKind::Role;

bool is_passable(const BlockKind& kind) {
    return kind.role == BlockRole::door || kind.role == BlockRole::ladder || is_low(kind);
}

Regions find_floors(const Build& build, const std::stop_token& stop) {
    const auto ground = marks_of(build, is_ground);
    const auto free = marks_of(build, is_passable);
    const auto& cells = build.cells;
    const auto mark = [&](int y, int z, Slice& slice) {
        zip<3>({cells.row(y - 1, z), cells.row(y, z), cells.row(y + 1, z)},
               [&](int end, const auto& kinds) { slice.add(end, ground[kinds[0]] & free[kinds[1]] & free[kinds[2]]); });
    };
    // A player jumps one block.
    constexpr std::array<Link, 4> steps{{{0, 1}, {1, 1}, {-1, 1}, {1, 0, 1}}};
    return find_regions(Grid::by_rows(cells.size() + Index3{0, 1, 0}, mark, stop), steps, stop);
}

/// `numbers` is in eighths. A slab or stair becomes whole, and keeps its look for its other sides.
void fill_hollows(Build& build, const Grid& numbers, const std::vector<bool>& is_filled, const std::stop_token& stop) {
    std::vector<std::uint32_t> fillers(build.kinds.size(), build.rock);
    for (std::size_t place = 0; place < fillers.size(); ++place) {
        if (build.kinds[place].role != BlockRole::opaque || build.kinds[place].eighths() == 0) continue;
        fillers[place] = static_cast<std::uint32_t>(build.kinds.size());
        auto whole = build.kinds[place];
        whole.boxes = {whole_block};
        whole.is_wet = false;
        build.kinds.push_back(std::move(whole));
    }
    const auto fill = [&](int y, int z, Slice& slice) {
        const auto own = build.cells.row(y, z);
        const auto* run = own.data();
        int x = 0;
        const auto add_until = [&](int end, bool fills) {
            for (; x < end; run += x == run->end ? 1 : 0)
                slice.add(x = std::min(end, run->end), fills ? fillers[run->value] : run->value);
        };
        int from = 0;
        zip<4>({numbers.row(2 * y, 2 * z), numbers.row(2 * y + 1, 2 * z), numbers.row(2 * y, 2 * z + 1),
                numbers.row(2 * y + 1, 2 * z + 1)},
               [&](int end, const auto& hollows) {
                   if (std::ranges::any_of(hollows, [&](std::uint32_t hollow) { return is_filled[hollow]; })) {
                       add_until(from / 2, false);
                       add_until((end + 1) / 2, true);
                   }
                   from = end;
               });
        add_until(build.cells.size().x, false);
    };
    build.cells = Grid::by_rows(build.cells.size(), fill, stop);
}

}  // namespace

Reach settle(Build& build, const std::stop_token& stop) {
    constexpr std::array<Link, 2> faces{{{1, 0}, {0, 1}}};
    // In eighths, since slabs and stairs close off a hollow too.
    std::vector<Filling> open;
    std::uint64_t rock = 0;
    for (const auto& kind : build.kinds) {
        open.push_back({static_cast<std::uint8_t>(kind.role == BlockRole::opaque ? ~kind.eighths() : 0xff), 1});
        rock += kind.is_wall() ? 8 * kind.count : 0;
    }
    const auto hollows = find_regions(in_eighths(build.cells, open, stop), faces, stop);
    const auto floors = find_floors(build, stop);
    const auto hollow_of = [&](Index3 cell) {
        const int eighth = std::countr_zero(open[build.cells.at(cell)].eighths) % 8;
        return hollows.numbers.at(2 * cell + Index3{eighth & 1, eighth >> 2, eighth >> 1 & 1});
    };
    const auto is_sealed = [&](std::uint32_t hollow) { return hollow != 0 && !hollows.list[hollow].touches_edge; };

    // A sealed level has more roof than floor, and is told from a cave by having little rock for its size.
    const auto worth = [&](const Region& floor) -> std::uint64_t {
        const auto hollow = hollow_of(floor.first);
        if (!is_sealed(hollow)) return floor.cells;
        const auto eighths = hollows.list[hollow].cells;
        const bool has_headroom = eighths > 20 * floor.cells;
        return has_headroom && 6 * eighths > rock ? 3 * floor.cells : 0;
    };
    auto main = static_cast<std::uint32_t>(std::ranges::max_element(floors.list, {}, worth) - floors.list.begin());
    const auto start = build.start.value_or(Index3{-1});
    const auto home = is_sealed(hollow_of(start)) ? hollow_of(start) : hollow_of(floors.list[main].first);
    // The start decides, unless it is on some ledge.
    if (const auto own = floors.numbers.at(start);
        own != 0 && (floors.list[own].cells > 200 || is_sealed(hollow_of(start))))
        main = own;

    std::vector<std::uint32_t> is_main(floors.list.size());
    is_main[main] = main == 0 ? 0 : 1;
    Reach reach{floors.numbers.mapped(is_main, stop)};
    const auto is_filled = [&](std::uint32_t hollow) {
        return is_sealed(hollow) && hollow != home && hollow != hollow_of(floors.list[main].first);
    };
    std::vector<bool> filled;
    for (std::uint32_t hollow = 0; hollow < hollows.list.size(); ++hollow) {
        filled.push_back(is_filled(hollow));
        if (filled.back()) reach.filled_cells += (hollows.list[hollow].cells + 7) / 8;
    }
    if (reach.filled_cells > 0) fill_hollows(build, hollows.numbers, filled, stop);
    return reach;
}

}  // namespace dh::voxels
