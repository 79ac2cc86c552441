#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

/// Cells as runs along X, so that work and memory follow a level's surfaces and not its volume. X is east, Y is up and
/// Z is south, as in Minecraft.
namespace dh::voxels {

using Index3 = glm::ivec3;

struct Run {
    /// One past its last X.
    std::int32_t end = 0;
    std::uint32_t value = 0;

    bool operator==(const Run&) const = default;
};

using Row = std::span<const Run>;

/// The rows of one Z, from the bottom up.
class Slice {
public:
    /// Goes on with the row that is being added.
    void add(std::int32_t end, std::uint32_t value) {
        if (runs_.size() > starts_.back() && runs_.back().value == value) {
            runs_.back().end = end;
        } else {
            runs_.push_back({end, value});
        }
    }
    void end_row() { starts_.push_back(static_cast<std::uint32_t>(runs_.size())); }
    void shrink() { runs_.shrink_to_fit(); }

    [[nodiscard]] Row row(int y) const { return Row{runs_}.subspan(starts_[y], starts_[y + 1] - starts_[y]); }

private:
    std::vector<Run> runs_;
    std::vector<std::uint32_t> starts_{0};
};

class Grid {
public:
    /// `fill(z, slice)` adds each row of a slice, on any thread.
    Grid(Index3 size, const std::function<void(int, Slice&)>& fill, const std::stop_token& stop);

    /// `fill(y, z, slice)` adds the runs of one row.
    template <class Fill>
    [[nodiscard]] static Grid by_rows(Index3 size, Fill fill, const std::stop_token& stop) {
        return {size,
                [&](int z, Slice& slice) {
                    for (int y = 0; y < size.y; ++y) {
                        fill(y, z, slice);
                        slice.end_row();
                    }
                },
                stop};
    }

    [[nodiscard]] Index3 size() const { return size_; }
    [[nodiscard]] std::uint64_t cells() const { return std::uint64_t{1} * size_.x * size_.y * size_.z; }
    [[nodiscard]] bool holds(Index3 cell) const { return glm::all(glm::lessThan(glm::uvec3{cell}, glm::uvec3{size_})); }
    /// Outside the grid every cell is 0.
    [[nodiscard]] Row row(int y, int z) const { return holds({0, y, z}) ? slices_[z].row(y) : Row{&nothing_, 1}; }
    [[nodiscard]] std::uint32_t at(Index3 cell) const {
        return holds(cell) ? std::ranges::upper_bound(row(cell.y, cell.z), cell.x, {}, &Run::end)->value : 0;
    }

    /// With `values[v]` wherever this has `v`.
    [[nodiscard]] Grid mapped(std::span<const std::uint32_t> values, const std::stop_token& stop) const;

    /// Calls `visit(y, z, row)` for each row, in the order in which they lie in memory.
    template <class Visit>
    void for_each_row(Visit visit) const {
        for (int z = 0; z < size_.z; ++z) {
            for (int y = 0; y < size_.y; ++y) visit(y, z, slices_[z].row(y));
        }
    }

    /// Calls `visit(value, length)` over `count` cells from the `first`, counted along X, then Z, then Y.
    template <class Visit>
    void for_each_run(std::uint64_t first, std::uint64_t count, Visit visit) const {
        auto number = first / size_.x;
        for (auto x = static_cast<std::int32_t>(first % size_.x); count > 0; ++number, x = 0) {
            for (const auto [end, value] :
                 row(static_cast<int>(number / size_.z), static_cast<int>(number % size_.z))) {
                if (end <= x || count == 0) continue;
                const auto length = std::min<std::uint64_t>(end - x, count);
                visit(value, length);
                count -= length;
                x = end;
            }
        }
    }

private:
    Index3 size_;
    Run nothing_{size_.x, 0};
    std::vector<Slice> slices_;
};

/// Calls `visit(end, values)` for each stretch over which none of the rows changes.
template <std::size_t Count, class Visit>
void zip(const std::array<Row, Count>& rows, Visit visit) {
    std::array<const Run*, Count> runs{};
    for (std::size_t row = 0; row < Count; ++row) runs[row] = rows[row].data();
    for (std::int32_t end = 0; end < rows[0].back().end;) {
        std::array<std::uint32_t, Count> values{};
        auto next = INT32_MAX;
        for (std::size_t row = 0; row < Count; ++row) {
            if (runs[row]->end == end) ++runs[row];
            values[row] = runs[row]->value;
            next = std::min(next, runs[row]->end);
        }
        visit(end = next, values);
    }
}

}  // namespace dh::voxels
