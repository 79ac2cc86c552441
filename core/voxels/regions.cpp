#include "core/voxels/regions.hpp"

#include <boost/pending/disjoint_sets.hpp>

#include "core/base/error.hpp"

namespace dh::voxels {

namespace {

/// Calls `join(first, second)` with the places of the marked runs that meet.
template <class Join>
void join_rows(Row one, Row other, int reach, Join join) {
    const auto start_of = [](Row row, std::size_t run) { return run == 0 ? 0 : row[run - 1].end; };
    std::size_t from = 0;
    for (std::size_t own = 0; own < one.size(); ++own) {
        if (one[own].value == 0) continue;
        while (other[from].end + reach <= start_of(one, own)) ++from;
        for (auto next = from; next < other.size() && start_of(other, next) < one[own].end + reach; ++next) {
            if (other[next].value != 0) join(own, next);
        }
    }
}

}  // namespace

Regions find_regions(const Grid& marks, std::span<const Link> links, const std::stop_token& stop) {
    const auto size = marks.size();
    std::vector<std::size_t> firsts{0};
    marks.for_each_row([&](int /*y*/, int /*z*/, Row row) { firsts.push_back(firsts.back() + row.size()); });
    const auto first_of = [&](int y, int z) { return firsts[std::size_t{1} * z * size.y + y]; };

    boost::disjoint_sets_with_storage<> sets{firsts.back()};
    marks.for_each_row([&](int y, int z, Row row) {
        throw_if_canceled(stop);
        for (const auto link : links) {
            if (!marks.holds({0, y + link.y, z + link.z})) continue;
            join_rows(row, marks.row(y + link.y, z + link.z), link.reach, [&](std::size_t own, std::size_t other) {
                sets.union_set(first_of(y, z) + own, first_of(y + link.y, z + link.z) + other);
            });
        }
    });

    std::vector<Region> list(1);
    std::vector<std::uint32_t> numbers(firsts.back());
    marks.for_each_row([&](int y, int z, Row row) {
        auto run = first_of(y, z);
        for (int x = 0; const auto [end, value] : row) {
            if (value != 0) {
                auto& number = numbers[sets.find_set(run)];
                if (number == 0) {
                    number = static_cast<std::uint32_t>(list.size());
                    list.push_back({.first = {x, y, z}});
                }
                auto& region = list[numbers[run] = number];
                region.cells += end - x;
                region.touches_edge |=
                    x == 0 || y == 0 || z == 0 || end == size.x || y == size.y - 1 || z == size.z - 1;
            }
            x = end;
            ++run;
        }
    });
    const auto label = [&](int y, int z, Slice& slice) {
        for (auto run = first_of(y, z); const auto one : marks.row(y, z)) slice.add(one.end, numbers[run++]);
    };
    return {Grid::by_rows(size, label, stop), std::move(list)};
}

}  // namespace dh::voxels
