#include "platforms/source/import/world/cells.hpp"

#include <algorithm>
#include <numbers>

#include "platforms/source/formats/bsp_ambient.hpp"

namespace dh::source {

namespace {

constexpr std::uint32_t max_clusters = 1 << 15;

std::vector<scene::PartitionNode> partition_of(const MapContext& context) {
    std::vector<scene::PartitionNode> partition;
    const auto head = context.tree.world().value_or(0);
    // A node's children come after it, so this far is all of the world's.
    for (std::int32_t index = head, last = head; index >= 0 && index <= last; ++index) {
        const auto& node = context.tree.nodes[index];
        const auto& plane = context.surfaces.planes[node.plane];
        auto children = node.children;
        for (auto& child : children) {
            last = std::max(last, child);
            if (child >= 0) child -= head;
        }
        partition.push_back({scene_direction(plane.normal), plane.distance * meters_per_unit, children});
    }
    return partition;
}

/// The probe group and visibility share it.
void need_partition(const MapContext& context, Counts& counts) {
    auto& partition = context.scene.partition;
    if (partition.empty()) partition = partition_of(context);
    std::vector<std::size_t> depths(partition.size(), 1);
    for (std::size_t index = 0; index < partition.size(); ++index) {
        for (const auto child : partition[index].children) {
            if (child >= 0) depths[child] = depths[index] + 1;
        }
    }
    counts["depth"] = depths.empty() ? 0 : std::ranges::max(depths);
    counts["planes"] = partition.size();
    counts["cells"] = context.tree.leaves.size();
}

/// A cube gives a surface each side's light by the square of its normal's share in that side. These are the integrals.
std::array<Vec3, 9> harmonics_of(const std::array<Vec3, 6>& cube) {
    constexpr float pi = std::numbers::pi_v<float>;
    const auto& [right, left, front, back, up, down] = cube;
    const auto [x, y, z] = std::array{right + left, up + down, back + front};
    constexpr float linear = 0.488603F * pi / 2;
    constexpr float squared = 4 * pi / 15;
    return {(x + y + z) * (0.282095F * 2 * pi / 3),
            (up - down) * linear,
            (back - front) * linear,
            (right - left) * linear,
            Vec3{0},
            Vec3{0},
            (2.0F * z - x - y) * (0.315392F * squared),
            Vec3{0},
            (x - y) * (0.546274F * squared)};
}

/// Empty unless it decodes to exactly `size` bytes.
Bytes row_at(Bytes lump, std::size_t offset, std::size_t size) {
    if (offset == 0) return {};
    std::size_t decoded = 0;
    auto end = offset;
    while (decoded < size && end < lump.size()) {
        const bool is_run = lump[end++] == 0;
        if (is_run && (end == lump.size() || lump[end] == 0)) return {};
        decoded += is_run ? lump[end++] : 1;
    }
    return decoded == size ? lump.subspan(offset, end - offset) : Bytes{};
}

}  // namespace

std::string import_probe_group(const MapContext& context, Counts& counts) {
    // A map that was never lit has cubes all the same, and they are black.
    if (!context.tree.world() || !context.scene.lightmap) return "none";
    const auto ambient = bsp::read_ambient(context.map, context.tree, context.surfaces.is_hdr);
    scene::ProbeGroup group;
    context.progress.expect_items(ambient.size());
    for (std::size_t leaf = 0; leaf < ambient.size(); ++leaf) {
        context.progress.item_done();
        group.cells.push_back({scene_box(context.tree.leaves[leaf].box()),
                               static_cast<std::uint32_t>(group.probes.size()),
                               static_cast<std::uint32_t>(ambient[leaf].samples.size())});
        for (const auto& sample : ambient[leaf].samples)
            group.probes.push_back({scene_position(sample.position), harmonics_of(sample.light)});
        counts["solidCells"] += context.tree.leaves[leaf].is_open() ? 0 : 1;
    }
    // Some compilers leave them all black, which would be worse than none.
    if (std::ranges::all_of(group.probes, [](const auto& probe) { return probe.harmonics[0] == Vec3{0}; }))
        return "none";
    for (std::size_t leaf = 0; leaf < ambient.size(); ++leaf) {
        const auto lender = ambient[leaf].lender;
        if (!lender || ambient[*lender].samples.empty()) continue;
        group.cells[leaf].first_probe = group.cells[*lender].first_probe;
        group.cells[leaf].probe_count = group.cells[*lender].probe_count;
        ++counts["redirectedCells"];
    }
    need_partition(context, counts);
    counts["probes"] = group.probes.size();
    context.scene.probe_group = std::move(group);
    context.add_node("probes").holds_probe_group = true;
    return fmt::format("{} in {}", counted(counts["probes"], "probe"), counted(counts["cells"], "cell"));
}

std::string import_visibility(const MapContext& context, Counts& counts) {
    if (!context.tree.world()) return "none";
    const auto lump = context.map.read(bsp::Lump::visibility);
    if (lump.empty()) {
        context.progress.warnings().add("noVisibility", "visibility",
                                        "The map was compiled without visibility, so nothing in it is culled.");
        return "none";
    }
    ByteReader reader{lump, "The visibility lump"};
    const auto clusters = reader.read<std::uint32_t>();
    if (clusters > max_clusters) throw Error{Code::file_damaged, "The visibility lump claims {} clusters.", clusters};
    const auto row_size = (clusters + 7) / 8;
    const std::vector<std::uint8_t> open_row(row_size, 0xff);
    scene::Visibility visibility{.row_starts = {0}};
    context.progress.expect_items(clusters);
    for (const auto [seen, heard] : reader.read_array<std::array<std::uint32_t, 2>>(clusters)) {
        context.progress.item_done();
        auto row = row_at(lump, seen, row_size);
        counts["openRows"] += row.empty() ? 1 : 0;
        if (row.empty()) row = open_row;
        visibility.rows.append_range(row);
        visibility.row_starts.push_back(static_cast<std::uint32_t>(visibility.rows.size()));
    }
    for (const auto& leaf : context.tree.leaves) {
        const bool has_cluster = leaf.cluster >= 0 && std::cmp_less(leaf.cluster, clusters);
        visibility.clusters.push_back(has_cluster ? leaf.cluster : -1);
        counts["solidCells"] += has_cluster ? 0 : 1;
    }
    need_partition(context, counts);
    counts["clusters"] = clusters;
    counts["rowBytes"] = visibility.rows.size();
    context.scene.visibility = std::move(visibility);
    return counted(clusters, "cluster");
}

}  // namespace dh::source
