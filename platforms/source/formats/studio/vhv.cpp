#include "platforms/source/formats/studio/vhv.hpp"

namespace dh::source::studio {

namespace {

struct VhvHeader {
    std::int32_t version;
    std::uint32_t checksum;
    std::uint32_t channels;
    std::uint32_t vertex_size;
    std::uint32_t vertex_count;
    std::int32_t group_count;
    Unread<4> unused;
};

struct VhvGroup {
    std::uint32_t lod;
    std::uint32_t vertex_count;
    std::uint32_t offset;
    Unread<4> unused;
};

using Bgra = std::array<std::uint8_t, 4>;

/// Stored with a gamma of 2.2 and then halved, so that it can be brighter than white.
Vec3 stored_light(Bgra color) {
    static const auto table = [] {
        std::array<float, 256> values{};
        for (std::size_t step = 0; step < values.size(); ++step)
            values[step] = std::pow(static_cast<float>(step) * 2 / 255, 2.2F);
        return values;
    }();
    return {table[color[2]], table[color[1]], table[color[0]]};
}

}  // namespace

std::vector<std::vector<Vec3>> read_vertex_light(const Mdl& mdl, Bytes vhv, std::string_view name) {
    LinkedReader reader{vhv, name};
    const auto header = reader.at(0).read<VhvHeader>();
    // CS:GO may store the light from each of the three directions of a bump map.
    const auto directions = header.vertex_size / sizeof(Bgra);
    if (header.version != 2 || (header.vertex_size != 4 && header.vertex_size != 12))
        throw Error{Code::unsupported_version, "{} is vertex light of a kind that is not read.", name};
    require_companion(mdl, header.checksum, name);

    std::vector<std::vector<Vec3>> groups;
    for (const auto& group : reader.values<VhvGroup>(0, {header.group_count, sizeof(header)})) {
        if (group.lod != 0) continue;
        const auto colors = reader.at(group.offset).read_array<Bgra>(group.vertex_count * directions);
        reader.spend(colors.size() * sizeof(Bgra));
        auto& light = groups.emplace_back(group.vertex_count, Vec3{0});
        for (std::size_t index = 0; index < colors.size(); ++index)
            light[index / directions] += stored_light(colors[index]) / static_cast<float>(directions);
    }
    return groups;
}

}  // namespace dh::source::studio
