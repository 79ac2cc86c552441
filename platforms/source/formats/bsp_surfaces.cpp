#include "platforms/source/formats/bsp_surfaces.hpp"

#include <numeric>

#include "core/base/parallel.hpp"

namespace dh::source::bsp {

namespace {

constexpr std::size_t max_faces = 1 << 18;
constexpr std::size_t max_corners = 512;
constexpr std::size_t max_materials = 1 << 16;
constexpr std::size_t max_material_name = 1024;
/// Thirty times the engine's own limit.
constexpr float max_coordinate = 1 << 19;

void require_at_most(const File& map, std::uint64_t count, std::size_t limit, std::string_view what) {
    if (count > limit)
        throw Error{Code::limit_exceeded, "{} has {} {}; the limit is {}.", map.name(), count, what, limit};
}

/// A name that is not where its entry says is empty, and costs only its own material.
std::vector<std::string> read_material_names(const File& map, const std::vector<TexData>& tex_data) {
    const auto offsets = map.records<std::uint32_t>(Lump::texture_name_offsets);
    const auto text = map.read(Lump::texture_names);
    std::vector<std::string> names;
    for (const auto& entry : tex_data) {
        const bool is_there = entry.name >= 0 && entry.name < std::ssize(offsets) && offsets[entry.name] < text.size();
        const auto rest = is_there ? chars_of(text).substr(offsets[entry.name], max_material_name) : "";
        names.emplace_back(rest.substr(0, rest.find('\0')));
    }
    return names;
}

/// The displacements that have them take their runs of the lump in turn.
std::vector<std::vector<Vec4>> read_multiblends(const File& map, const std::vector<Displacement>& displacements) {
    const auto is_blended = [](const Displacement& one) { return (one.flags & has_multiblend) == has_multiblend; };
    if (std::ranges::none_of(displacements, is_blended)) return {};
    const auto lump = map.read(map.version() == 20 ? Lump::multiblend_of_black_mesa : Lump::multiblend);
    ByteReader reader{lump, map.name()};
    std::vector<std::vector<Vec4>> blends;
    for (const auto& displacement : displacements) {
        auto& weights = blends.emplace_back();
        const std::size_t side = (1U << (displacement.power & 7)) + 1;
        if (!is_blended(displacement) || reader.remaining() < side * side * sizeof(Multiblend)) continue;
        for (const auto& vertex : reader.read_array<Multiblend>(side * side)) weights.push_back(vertex.weights);
    }
    return blends;
}

}  // namespace

void Surfaces::read_corners(const Face& face, std::vector<Vec3>& corners) const {
    const auto sides = checked_range(surface_edges, face.first_edge, face.edge_count, "surface edge");
    if (sides.size() > max_corners) {
        throw Error{Code::limit_exceeded, "A face has {} corners; the limit is {}.", sides.size(), max_corners};
    }
    corners.clear();
    for (const std::int64_t side : sides) {
        const auto& corner =
            checked_at(vertices, checked_at(edges, std::abs(side), "edge")[side < 0 ? 1 : 0], "vertex");
        if (!glm::all(glm::lessThan(glm::abs(corner), Vec3{max_coordinate}))) {
            throw Error{Code::file_damaged, "A face has a corner far outside any map."};
        }
        corners.push_back(corner);
    }
}

Vec3 Surfaces::centre_of(const Face& face) const {
    std::vector<Vec3> corners;
    read_corners(face, corners);
    return std::ranges::fold_left(corners, Vec3{0}, std::plus{}) / static_cast<float>(corners.size());
}

Surfaces read_surfaces(const File& map) {
    Surfaces surfaces;
    surfaces.is_hdr = map.size_of(Lump::lighting_hdr) > 0;
    const auto face_lump = surfaces.is_hdr && map.size_of(Lump::faces_hdr) > 0 ? Lump::faces_hdr : Lump::faces;
    require_at_most(map, map.size_of(face_lump) / sizeof(Face), max_faces, "faces");
    require_at_most(map, map.size_of(Lump::tex_data) / sizeof(TexData), max_materials, "materials");

    const auto reader = [&]<class T>(std::vector<T>& records, Lump lump) {
        return [&map, &records, lump] { records = map.records<T>(lump); };
    };
    in_parallel({
        [&] { surfaces.lighting = map.read(surfaces.is_hdr ? Lump::lighting_hdr : Lump::lighting); },
        reader(surfaces.planes, Lump::planes),
        reader(surfaces.vertices, Lump::vertices),
        reader(surfaces.edges, Lump::edges),
        reader(surfaces.surface_edges, Lump::surface_edges),
        reader(surfaces.faces, face_lump),
        reader(surfaces.models, Lump::models),
        reader(surfaces.tex_infos, Lump::tex_infos),
        reader(surfaces.tex_data, Lump::tex_data),
        reader(surfaces.displacements, Lump::displacements),
        reader(surfaces.displacement_vertices, Lump::displacement_vertices),
        reader(surfaces.normals, Lump::vertex_normals),
        reader(surfaces.normal_indices, Lump::vertex_normal_indices),
    });
    if (surfaces.models.empty()) throw Error{Code::file_damaged, "{} is damaged: it has no world in it.", map.name()};
    surfaces.material_names = read_material_names(map, surfaces.tex_data);
    surfaces.multiblends = read_multiblends(map, surfaces.displacements);
    return surfaces;
}

}  // namespace dh::source::bsp
