#include "core/voxels/brushes.hpp"

#include "core/base/parallel.hpp"
#include "core/voxels/cover.hpp"
#include "core/voxels/neighbours.hpp"

namespace dh::voxels {

namespace {

/// From a grid of places among the stuffs. An opaque neighbour hides a side, and so does one of the same stuff.
Mass exposed(const Grid& filled, std::vector<Stuff> stuffs, int step, const std::stop_token& stop) {
    std::vector<std::uint8_t> hides{0};
    for (const auto& stuff : std::span{stuffs}.subspan(1)) hides.push_back(stuff.is_opaque() ? 1 : 0);
    const auto expose = [&](int y, int z, Slice& slice) {
        const auto row = filled.row(y, z);
        if (row.size() == 1 && row[0].value == 0) return slice.add(row[0].end, 0);
        zip_around(row, filled, y, z, [&](int end, const auto& around) {
            const auto own = around[0];
            auto value = own << Mass::side_bits;
            for (int side = 0; const auto other : {around[1], around[2], around[5], around[6], around[3], around[4]})
                value |= (own != 0 && other != own && hides[other] == 0 ? 1 : 0) << side++;
            slice.add(end, value);
        });
    };
    auto cells = Grid::by_rows(filled.size(), expose, stop);
    return {std::move(cells), std::move(stuffs), step};
}

/// The blocks, slabs and stairs.
Mass solid_mass(const Build& build, std::span<const Look> looks, const std::stop_token& stop) {
    std::vector<Stuff> stuffs(1);
    std::map<Stuff, std::uint32_t> numbers;
    std::vector<Filling> fillings;
    for (const auto& kind : build.kinds) {
        const Stuff stuff{looks[fillings.size()], kind.role};
        const auto [entry, is_new] = numbers.try_emplace(stuff, stuffs.size());
        if (is_new) stuffs.push_back(stuff);
        fillings.push_back({kind.eighths(), entry->second});
    }
    return exposed(in_eighths(build.cells, fillings, stop), std::move(stuffs), fine / 2, stop);
}

/// With `is_seen`, walls hide its sides. They are then in the mass too, as the stuff after it.
Mass water_mass(const Build& build, std::span<const Look> looks, bool is_seen, const std::stop_token& stop) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(build.kinds.size());
    for (const auto& kind : build.kinds) numbers.push_back(kind.is_wet ? 1 : is_seen && kind.is_wall() ? 2 : 0);
    return exposed(build.cells.mapped(numbers, stop), {{}, {looks[build.water], BlockKind::Role::water}, {}}, fine,
                   stop);
}

/// Joins those that are alike and meet end to end.
void join_ends(std::vector<Brush>& brushes) {
    for (const int axis : {0, 2, 1}) {
        const auto line_of = [one = (axis + 1) % 3, other = (axis + 2) % 3](const Brush& brush) {
            const auto& [lower, upper] = brush.box;
            return std::tie(lower[one], lower[other], upper[one], upper[other], brush.shown, brush.role, brush.look);
        };
        std::ranges::sort(brushes, [&](const Brush& one, const Brush& other) {
            const auto order = line_of(one) <=> line_of(other);
            return std::is_neq(order) ? std::is_lt(order) : one.box.lower[axis] < other.box.lower[axis];
        });
        std::size_t count = 0;
        for (const auto& brush : brushes) {
            auto* last = count == 0 ? nullptr : &brushes[count - 1];
            if (last != nullptr && line_of(*last) == line_of(brush) && last->box.upper[axis] >= brush.box.lower[axis]) {
                last->box.upper[axis] = std::max(last->box.upper[axis], brush.box.upper[axis]);
            } else {
                brushes[count++] = brush;
            }
        }
        brushes.resize(count);
    }
}

/// Fences, panes, doors and all else that is finer than an eighth.
Brushwork fittings_of(const Build& build, std::span<const Look> looks) {
    std::vector<bool> is_fitting;
    is_fitting.reserve(build.kinds.size());
    for (const auto& kind : build.kinds) is_fitting.push_back(!kind.boxes.empty() && kind.eighths() == 0);
    Brushwork work;
    const auto add = [&](std::vector<Brush>& brushes, std::uint32_t kind, Index3 cell) {
        for (const auto& box : build.kinds[kind].boxes)
            brushes.push_back({box.moved(cell * fine), looks[kind], all_sides, build.kinds[kind].role});
    };
    const auto add_cell = [&](std::uint32_t kind, Index3 cell) {
        const auto is_upper_half = [&](Index3 one) {
            return build.at(one).role == BlockKind::Role::door && !build.at(one).hinge &&
                   build.at(one + toward(2)).hinge;
        };
        if (const auto& hinge = build.kinds[kind].hinge) {
            auto& door = work.doors.emplace_back(Door{{}, {hinge->place + cell * fine, hinge->is_clockwise}});
            add(door.leaves, kind, cell);
            if (const auto above = cell + toward(3); is_upper_half(above))
                add(door.leaves, build.cells.at(above), above);
            join_ends(door.leaves);
        } else if (build.kinds[kind].role != BlockKind::Role::door || !is_upper_half(cell)) {
            add(work.fixed, kind, cell);
        }
    };
    build.cells.for_each_row([&](int y, int z, Row row) {
        for (int x = 0; const auto [end, kind] : row) {
            for (; is_fitting[kind] && x < end; ++x) add_cell(kind, {x, y, z});
            x = end;
        }
    });
    join_ends(work.fixed);
    return work;
}

void add_faces(std::vector<Brush>& faces, const Mass& mass, std::size_t stuff_count) {
    mass.cells.for_each_row([&](int y, int z, Row row) {
        for (int x = 0; const auto [end, value] : row) {
            const auto number = value >> Mass::side_bits;
            for (int side = 0; side < 6 && number < stuff_count; ++side) {
                if ((value >> side & 1) == 0) continue;
                const auto& stuff = mass.stuffs[number];
                Brush face{{Index3{x, y, z} * mass.step, Index3{end, y + 1, z + 1} * mass.step},
                           {},
                           static_cast<std::uint8_t>(1 << side),
                           stuff.role};
                face.look[side] = stuff.look[side];
                auto& [lower, upper] = face.box;
                lower[side / 2] = upper[side / 2] = (side % 2 == 0 ? lower : upper)[side / 2];
                faces.push_back(face);
            }
            x = end;
        }
    });
}

bool has_water(const Build& build) {
    return std::ranges::any_of(build.kinds, [](const BlockKind& kind) { return kind.is_wet && kind.count > 0; });
}

}  // namespace

Brushwork make_brushes(const Build& build, std::span<const Look> looks, const std::stop_token& stop) {
    Brushwork work;
    std::vector<Brush> solids;
    std::vector<Brush> water;
    in_parallel({[&] { solids = cover(solid_mass(build, looks, stop), stop); },
                 [&] {
                     work = fittings_of(build, looks);
                     if (has_water(build)) water = cover(water_mass(build, looks, false, stop), stop);
                 }});
    for (const auto* more : {&work.fixed, &water}) solids.append_range(*more);
    work.fixed = std::move(solids);
    return work;
}

std::vector<Brush> make_skin(const Build& build, std::span<const Look> looks, const std::stop_token& stop) {
    std::vector<Brush> skin;
    const auto solid = solid_mass(build, looks, stop);
    add_faces(skin, solid, solid.stuffs.size());
    if (has_water(build)) add_faces(skin, water_mass(build, looks, true, stop), 2);
    join_ends(skin);
    const auto work = fittings_of(build, looks);
    skin.append_range(work.fixed);
    for (const auto& door : work.doors) skin.append_range(door.leaves);
    return skin;
}

}  // namespace dh::voxels
