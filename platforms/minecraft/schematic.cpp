#include "platforms/minecraft/schematic.hpp"

#include "core/base/error.hpp"

namespace dh::minecraft {

void Schematic::count_cells() {
    counts.assign(palette.size(), 0);
    cells.for_each_row([&](int /*y*/, int /*z*/, voxels::Row row) {
        for (int x = 0; const auto [end, value] : row) counts[value] += end - std::exchange(x, end);
    });
}

std::uint64_t Schematic::blocks() const {
    std::uint64_t sum = 0;
    for (std::size_t place = 0; place < palette.size(); ++place) sum += palette[place].is_air() ? 0 : counts[place];
    return sum;
}

std::uint32_t PaletteMaker::place_of(const BlockState& state) {
    const auto [entry, is_new] = places_.try_emplace({state.text(), state.old.id, state.old.data}, states_.size());
    if (is_new) states_.push_back(state);
    return entry->second;
}

voxels::Index3 checked_size(glm::dvec3 size, std::string_view name) {
    if (std::min({size.x, size.y, size.z}) < 1)
        throw Error{Code::wrong_format, "{} is empty: it is {} x {} x {} blocks.", name, size.x, size.y, size.z};
    // Every row takes memory, however short it is.
    constexpr double most_rows = 1 << 25;
    if (size.x * size.y * size.z > most_cells || std::max({size.x, size.y, size.z}) > longest_side ||
        size.y * size.z > most_rows)
        throw Error{Code::limit_exceeded,
                    "{} is {} x {} x {} blocks, over the limit of {} cells, {} a side or {} rows.",
                    name,
                    size.x,
                    size.y,
                    size.z,
                    most_cells,
                    longest_side,
                    most_rows};
    return size;
}

namespace {

std::vector<std::vector<std::size_t>> pieces_by_row(std::span<const Placed> pieces, const voxels::Cuboid& box, int z) {
    const auto size = box.size();
    std::vector<std::vector<std::size_t>> by_row(size.y);
    for (std::size_t number = 0; number < pieces.size(); ++number) {
        const auto from = pieces[number].corner - box.lower;
        const auto to = from + pieces[number].schematic.cells.size();
        for (int y = std::max(from.y, 0); from.z <= z && z < to.z && y < std::min(to.y, size.y); ++y)
            by_row[y].push_back(number);
    }
    return by_row;
}

}  // namespace

Schematic composed(std::span<const Placed> pieces, const voxels::Cuboid& box, const std::stop_token& stop) {
    PaletteMaker palette;
    std::vector<std::vector<std::uint32_t>> places;
    std::vector<BlockEntity> entities;
    for (const auto& [piece, corner] : pieces) {
        auto& own = places.emplace_back();
        for (const auto& state : piece.palette) own.push_back(palette.place_of(state));
        for (const auto& entity : piece.block_entities) {
            if (box.holds(entity.cell + corner)) entities.emplace_back(entity).cell += corner - box.lower;
        }
    }
    const auto size = box.size();
    const auto fill = [&](int z, voxels::Slice& slice) {
        const auto by_row = pieces_by_row(pieces, box, z);
        std::vector<std::uint32_t> row(size.x);
        for (int y = 0; y < size.y; ++y) {
            std::ranges::fill(row, 0);
            for (const auto number : by_row[y]) {
                const auto from = pieces[number].corner - box.lower;
                const auto at = [&](int x) { return row.begin() + std::clamp(from.x + x, 0, size.x); };
                for (int x = 0; const auto [end, value] : pieces[number].schematic.cells.row(y - from.y, z - from.z)) {
                    if (value != 0) std::fill(at(x), at(end), places[number][value]);
                    x = end;
                }
            }
            for (int x = 0; x < size.x; ++x) slice.add(x + 1, row[x]);
            slice.end_row();
        }
    };
    Schematic whole{{size, fill, stop}, std::move(palette).palette()};
    whole.count_cells();
    whole.block_entities = std::move(entities);
    if (pieces.empty()) return whole;
    const auto& [first, corner] = pieces.front();
    if (first.origin) whole.origin = *first.origin + corner - box.lower;
    whole.is_old = first.is_old;
    whole.data_version = first.data_version;
    return whole;
}

}  // namespace dh::minecraft
