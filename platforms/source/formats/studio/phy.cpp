#include "platforms/source/formats/studio/phy.hpp"

#include <algorithm>

#include "platforms/source/formats/key_values.hpp"
#include "platforms/source/formats/studio/mdl.hpp"
#include "platforms/source/formats/units.hpp"
#include "platforms/source/formats/values.hpp"

namespace dh::source::studio {

namespace {

constexpr float units_per_meter = 1 / meters_per_unit;
constexpr std::int64_t tagged_head_size = 28;
constexpr std::int64_t root_offset_in_surface = 32;

struct PhyHeader {
    std::uint32_t size;
    std::int32_t id;
    std::uint32_t solid_count;
    std::uint32_t checksum;
};

/// Its left child follows it. One without a right child is a leaf.
struct TreeNode {
    Offset right;
    Offset hull;
    Unread<5> bounds;
};

/// Its triangles follow it.
struct HullHead {
    Offset points;
    Unread<2> bone_and_size;
    std::int16_t triangle_count;
    std::int16_t unused;
};

struct HullTriangle {
    std::uint32_t indices;
    /// The low half of each is the point that it starts at.
    std::array<std::uint32_t, 3> edges;
};

geometry::Hull read_hull(LinkedReader& reader, std::int64_t at) {
    const auto head = reader.at(at).read<HullHead>();
    geometry::Hull hull;
    for (const auto& triangle : reader.values<HullTriangle>(at, {head.triangle_count, sizeof(head)})) {
        for (const auto edge : triangle.edges) hull.triangles.push_back(edge & 0xffff);
    }
    auto used = hull.triangles;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());

    for (auto& corner : hull.triangles)
        corner = static_cast<std::uint16_t>(std::ranges::lower_bound(used, corner) - used.begin());
    for (const std::int64_t point : used) {
        const auto stored = reader.at(at + head.points + 16 * point).read<Vec3>();
        if (!is_in_reach(stored)) throw Error{Code::file_damaged, "{} has a corner that is no number.", reader.name()};
        hull.points.push_back(Vec3{stored.x, stored.z, -stored.y} * units_per_meter);
    }
    if (geometry::volume_of(hull) < 0) std::ranges::reverse(hull.triangles);
    return hull;
}

std::vector<geometry::Hull> read_hulls(Bytes solid, std::string_view name) {
    LinkedReader reader{solid, name};
    // The oldest files start with the surface itself.
    const bool is_tagged = chars_of(solid).starts_with("VPHY");
    if (is_tagged && reader.at(6).read<std::int16_t>() != 0)
        throw Error{Code::unsupported_version, "{} has a solid that is not made of convex pieces.", name};
    const auto surface = is_tagged ? tagged_head_size : 0;

    std::vector<geometry::Hull> hulls;
    for (std::vector pending{surface + reader.at(surface + root_offset_in_surface).read<Offset>()}; !pending.empty();) {
        const auto node = reader.records<TreeNode>(pending.back(), {1, 0}).front();
        pending.pop_back();
        if (node.right != 0) {
            pending.insert(pending.end(), {node.at + node.right, node.at + std::int64_t{sizeof(TreeNode)}});
        } else if (auto hull = read_hull(reader, node.at + node.hull); !hull.points.empty()) {
            hulls.push_back(std::move(hull));
        }
    }
    return hulls;
}

}  // namespace

std::vector<PhySolid> read_phy(Bytes file, std::string_view name) {
    ByteReader reader{file, name};
    const auto header = reader.read<PhyHeader>();
    if (header.size != sizeof(header)) throw Error{Code::wrong_format, "{} is not a PHY file.", name};
    std::vector<PhySolid> solids;
    while (solids.size() < header.solid_count)
        solids.push_back({.hulls = read_hulls(reader.take(reader.read<std::uint32_t>()), name)});

    Warnings unheard;
    for (const auto& block : parse_key_values(chars_of(reader.take(reader.remaining())), name, unheard).children) {
        const auto index = static_cast<std::size_t>(to_int(block.get("index")));
        if (!equals_ignoring_case(block.key, "solid") || index >= solids.size()) continue;
        solids[index].name = block.get("name");
        solids[index].kilograms = to_float(block.get("mass"));
        solids[index].surface = lower(block.get("surfaceprop"));
    }
    return solids;
}

}  // namespace dh::source::studio
