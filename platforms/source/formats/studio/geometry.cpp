#include "platforms/source/formats/studio/geometry.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace dh::source::studio {

namespace {

constexpr std::int64_t long_group_size = sizeof(StripGroup) + 8;
constexpr std::int64_t strip_flags_offset = 18;
constexpr std::uint8_t is_triangle_list = 1;

[[noreturn]] void throw_misfit(const Mdl& mdl, std::string_view name) {
    throw Error{Code::file_damaged, "{} is damaged: it does not fit the meshes of {}.", name, mdl.name};
}

class StripReader {
public:
    StripReader(const Mdl& mdl, LinkedReader reader, std::int64_t group_size)
        : mdl_(mdl), reader_(reader), group_size_(group_size) {}

    std::vector<MeshStrips> read(Table body_parts) {
        std::vector<MeshStrips> strips;
        const auto parts = matching<Table>(0, body_parts, mdl_.body_parts);
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const auto& sub_models = mdl_.body_parts[part].models;
            const auto models = matching<Table>(parts[part].at, parts[part], sub_models);
            for (std::size_t model = 0; model < models.size(); ++model) {
                const auto& meshes = sub_models[model].meshes;
                if (meshes.empty()) continue;
                const auto lod = reader_.records<VtxLod>(models[model].at, {1, models[model].offset}).front();
                for (auto mesh = meshes.begin(); const auto& stored : matching<VtxMesh>(lod.at, lod.meshes, meshes))
                    strips.push_back(read_mesh(stored, *mesh++));
            }
        }
        return strips;
    }

private:
    template <class T>
    std::vector<Placed<T>> matching(std::int64_t from, Table table, const auto& in_mdl) {
        if (table.count != std::ssize(in_mdl)) throw_misfit(mdl_, reader_.name());
        return reader_.records<T>(from, table);
    }

    MeshStrips read_mesh(const Placed<VtxMesh>& stored, const MeshRecord& mesh) {
        MeshStrips strips;
        for (const auto& group : reader_.records<StripGroup>(stored.at, stored.groups, group_size_)) {
            auto& vertices = strips.groups.emplace_back();
            for (const auto& vertex : reader_.values<StripVertex>(group.at, group.vertices)) {
                if (vertex.vertex >= mesh.vertex_count) throw_misfit(mdl_, reader_.name());
                vertices.push_back(std::uint16_t{vertex.vertex});
            }
            if (group.indices.count == 0) continue;
            const auto kind = reader_.at(group.at + group.strips.offset + strip_flags_offset).read<std::uint8_t>();
            if ((kind & is_triangle_list) == 0 || group.indices.count % 3 != 0)
                throw Error{Code::unsupported_version, "{} has faces that are no list of triangles.", reader_.name()};
            for (const auto index : reader_.values<std::uint16_t>(group.at, group.indices)) {
                if (index >= vertices.size()) throw_misfit(mdl_, reader_.name());
                strips.triangles.push_back(vertices[index]);
            }
        }
        return strips;
    }

    const Mdl& mdl_;
    LinkedReader reader_;
    std::int64_t group_size_;
};

Vec3 flex_vector(const Header& header, const std::array<std::uint16_t, 3>& stored) {
    const auto value = [&](std::uint16_t bits) {
        if ((header.flags & has_fixed_point_flexes) == 0) return glm::unpackHalf1x16(bits);
        return static_cast<float>(static_cast<std::int16_t>(bits)) *
               (header.flex_scale > 0 ? header.flex_scale : 1.0F / 4096);
    };
    const Vec3 vector{value(stored[0]), value(stored[1]), value(stored[2])};
    return is_in_reach(vector) ? vector : Vec3{0};
}

std::string flex_name(const Mdl& mdl, std::int32_t name, Vec4 ramp) {
    // Where it is full for all lower values, the upper end is the one that says something.
    const float peak = ramp[1] <= -10 ? ramp[2] : ramp[1];
    const auto& text = checked_at(mdl.flex_names, name, "flex");
    return peak == 1 ? text : fmt::format("{}@{:.3g}", text, peak);
}

}  // namespace

std::vector<MeshStrips> read_strips(const Mdl& mdl, Bytes vtx, std::string_view name) {
    const auto header = ByteReader{vtx, name}.read<VtxHeader>();
    if (header.version != 7) throw Error{Code::wrong_format, "{} is not a VTX file of version 7.", name};
    require_companion(mdl, header.checksum, name);

    // Nothing in the file says which size its groups have, but the wrong one leads to nonsense.
    const auto read = [&](bool is_long) {
        return StripReader{mdl, {vtx, name}, is_long ? long_group_size : std::int64_t{sizeof(StripGroup)}}.read(
            header.body_parts);
    };
    const bool is_usually_long = mdl.header.version == 49;
    try {
        return read(is_usually_long);
    } catch (const Error&) {
        return read(!is_usually_long);
    }
}

std::vector<Vertex> read_vertices(const Mdl& mdl, Bytes vvd, std::string_view name) {
    LinkedReader reader{vvd, name};
    const auto header = reader.at(0).read<VvdHeader>();
    if (header.magic != VvdHeader{}.magic || header.version != VvdHeader{}.version)
        throw Error{Code::wrong_format, "{} is not a VVD file of version 4.", name};
    require_companion(mdl, header.checksum, name);

    auto stored = reader.at(header.vertices).read_array<Vertex>(header.vertex_counts[0]);
    if (header.fixups.count == 0) return stored;
    std::vector<Vertex> vertices;
    vertices.reserve(stored.size());
    for (const auto& fixup : reader.values<Fixup>(0, header.fixups)) {
        const auto run = checked_range(stored, fixup.first, fixup.count, "vertex");
        if (vertices.size() + run.size() > stored.size()) throw_misfit(mdl, name);
        vertices.append_range(run);
    }
    return vertices;
}

std::vector<Flex> read_flexes(const Mdl& mdl, LinkedReader& reader, const Placed<MeshRecord>& mesh) {
    std::vector<Flex> flexes;
    for (const auto& record : reader.records<FlexRecord>(mesh.at, mesh.flexes)) {
        const auto stored = reader.records<FlexVertex>(record.at, record.vertices, record.has_wrinkles != 0 ? 18 : 16);
        const auto add = [&](std::int32_t name, auto share_of) {
            auto& flex = flexes.emplace_back(Flex{flex_name(mdl, name, record.ramp)});
            for (const auto& vertex : stored) {
                if (const float share = share_of(static_cast<float>(vertex.side) / 255); share > 0) {
                    flex.deltas.push_back({vertex.vertex, flex_vector(mdl.header, vertex.position) * share,
                                           flex_vector(mdl.header, vertex.normal) * share});
                }
            }
        };
        add(record.name, [&](float side) { return record.other_side == 0 ? 1 : 1 - side; });
        if (record.other_side != 0) add(record.other_side, [](float side) { return side; });
    }
    return flexes;
}

}  // namespace dh::source::studio
