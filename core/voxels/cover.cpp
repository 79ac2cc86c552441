#include "core/voxels/cover.hpp"

#include <boost/container/small_vector.hpp>

#include <bit>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

namespace dh::voxels {

namespace {

/// Until `visit(y, z)` says no.
template <class Visit>
bool for_each_row_of(const Cuboid& box, Visit visit) {
    for (int z = box.lower.z; z < box.upper.z; ++z) {
        for (int y = box.lower.y; y < box.upper.y; ++y) {
            if (!visit(y, z)) return false;
        }
    }
    return true;
}

/// The filled cells that are in no box yet.
class Bare {
public:
    struct Stretch {
        int from;
        int to;
    };

    Bare(const Mass& mass, const Cuboid& part) : part_(part), rows_(std::size_t{1} * part.size().y * part.size().z) {
        for_each_row_of(part, [&](int y, int z) {
            auto& own = row(y, z);
            for (int x = 0; const auto [end, value] : mass.cells.row(y, z)) {
                if (value != 0 && !own.empty() && own.back().to == x) {
                    own.back().to = end;
                } else if (value != 0) {
                    own.push_back({x, end});
                }
                x = end;
            }
            return true;
        });
    }

    boost::container::small_vector<Stretch, 2>& row(int y, int z) {
        return rows_[std::size_t{1} * (z - part_.lower.z) * part_.size().y + y];
    }

    struct Share {
        int cells = 0;
        /// Of stretches.
        int ends = 0;
    };

    /// What of a row is within a box's X.
    Share share_of(int y, int z, const Cuboid& box) {
        Share share;
        for (const auto [from, to] : row(y, z)) {
            if (from >= box.upper.x) break;
            if (to <= box.lower.x) continue;
            share.cells += std::min(to, box.upper.x) - std::max(from, box.lower.x);
            share.ends += (from >= box.lower.x ? 1 : 0) + (to <= box.upper.x ? 1 : 0);
        }
        return share;
    }

    void take(const Cuboid& box) {
        for_each_row_of(box, [&](int y, int z) {
            auto& own = row(y, z);
            for (auto one = std::ranges::upper_bound(own, box.lower.x, {}, &Stretch::to);
                 one != own.end() && one->from < box.upper.x;) {
                const auto [from, to] = *one;
                one = own.erase(one);
                if (from < box.lower.x) one = own.insert(one, {from, box.lower.x}) + 1;
                if (to > box.upper.x) one = own.insert(one, {box.upper.x, to}) + 1;
            }
            return true;
        });
    }

private:
    Cuboid part_;
    std::vector<boost::container::small_vector<Stretch, 2>> rows_;
};

/// A box that grows from a bare cell.
struct Growth {
    Brush brush;
    std::uint32_t stuff = 0;
    /// The worth of the bare cells that it holds.
    std::uint64_t gain = 0;
};

class Coverer {
public:
    Coverer(const Mass& mass, const Cuboid& part) : mass_(mass), part_(part), bare_(mass, part) {}

    std::vector<Brush> run(const std::stop_token& stop) && {
        std::vector<Brush> brushes;
        for_each_row_of(part_, [&](int y, int z) {
            for (const auto& row = bare_.row(y, z); !row.empty();) {
                throw_if_canceled(stop);
                auto& box = brushes.emplace_back(best_from({row.front().from, y, z})).box;
                bare_.take(box);
                box = {box.lower * mass_.step, box.upper * mass_.step};
            }
            return true;
        });
        return brushes;
    }

private:
    enum Way : std::uint8_t { west, east, down, up, north, south };

    /// A side that can be seen is always on the outside of a box that is all filled.
    bool admits(Growth& growth, std::uint32_t value) const {
        const auto number = value >> Mass::side_bits;
        const auto& stuff = mass_.stuffs[number];
        if (number != growth.stuff && (number == 0 || !stuff.is_opaque() || !mass_.stuffs[growth.stuff].is_opaque()))
            return false;
        auto& brush = growth.brush;
        for (auto sides = value & all_sides; sides != 0; sides &= sides - 1) {
            const auto side = std::countr_zero(sides);
            if ((brush.shown >> side & 1) != 0 && brush.look[side] != stuff.look[side]) return false;
            brush.look[side] = stuff.look[side];
        }
        brush.shown |= value & all_sides;
        return true;
    }

    /// Adds the cells of `more`, if it can have them all. Its box is the caller's to set.
    bool absorb(Growth& growth, const Cuboid& more) {
        auto grown = growth;
        const bool may_overlap = mass_.stuffs[growth.stuff].is_opaque();
        const bool fits = for_each_row_of(more, [&](int y, int z) {
            const auto row = mass_.cells.row(y, z);
            for (auto run = std::ranges::find_if(row, [&](Run one) { return one.end > more.lower.x; });; ++run) {
                if (!admits(grown, run->value)) return false;
                if (run->end >= more.upper.x) break;
            }
            const auto [cells, ends] = bare_.share_of(y, z, more);
            // What is left in one piece takes one more box, however large it is.
            grown.gain += cells + 64 * ends;
            return may_overlap || cells == more.size().x;
        });
        if (fits) growth = grown;
        return fits;
    }

    /// As far toward a side as there is something to gain.
    void stretch(Growth& best, std::size_t side) {
        const auto axis = static_cast<int>(side / 2);
        const bool is_up = side % 2 != 0;
        auto growth = best;
        auto& box = growth.brush.box;
        // A step along X costs the same at any length, so those double.
        for (int step = 1; step > 0 && (growth.brush.shown >> side & 1) == 0;) {
            auto more = box;
            more.lower[axis] = is_up ? box.upper[axis] : box.lower[axis] - step;
            more.upper[axis] = more.lower[axis] + step;
            if (more.lower[axis] < part_.lower[axis] || more.upper[axis] > part_.upper[axis] || !absorb(growth, more)) {
                step /= 2;
                continue;
            }
            box = {glm::min(box.lower, more.lower), glm::max(box.upper, more.upper)};
            if (growth.gain > best.gain) best = growth;
            if (axis == 0) step *= 2;
        }
    }

    Brush best_from(Index3 cell) {
        const auto number = mass_.cells.at(cell) >> Mass::side_bits;
        Growth seed{{{cell, cell + 1}, mass_.stuffs[number].look, 0, mass_.stuffs[number].role}, number};
        absorb(seed, seed.brush.box);
        auto best = seed;
        for (const auto order : {std::array{east, south, up, west, down}, {up, down, south, east, west}}) {
            auto growth = seed;
            for (const auto side : order) stretch(growth, side);
            if (growth.gain > best.gain) best = growth;
        }
        return best.brush;
    }

    const Mass& mass_;
    Cuboid part_;
    Bare bare_;
};

}  // namespace

std::vector<Brush> cover(const Mass& mass, const std::stop_token& stop) {
    // Parts cut the boxes that would cross them, so only what is far too detailed for a map has several.
    constexpr std::size_t runs_a_part = 2'000'000;
    std::size_t runs = 0;
    mass.cells.for_each_row([&](int /*y*/, int /*z*/, Row row) { runs += row.size() - 1; });
    const auto size = mass.cells.size();
    std::vector<std::vector<Brush>> parts(runs < runs_a_part ? 1 : std::min(size.z, 8));
    parallel_for(parts.size(), [&](std::size_t number) {
        const auto edge = [&](std::size_t part) { return static_cast<int>(part * size.z / parts.size()); };
        parts[number] = Coverer{mass, {{0, 0, edge(number)}, {size.x, size.y, edge(number + 1)}}}.run(stop);
    });
    std::vector<Brush> brushes;
    for (const auto& part : parts) brushes.append_range(part);
    return brushes;
}

}  // namespace dh::voxels
