#include "platforms/source/formats/bsp_counts.hpp"

#include "platforms/source/formats/bsp_static_props.hpp"

namespace dh::source::bsp {

namespace {

/// Both prop lumps hold two counted tables, model names and one more, and then their count of props.
std::uint64_t count_props(const File& map, std::string_view id, std::uint64_t second_record_size) {
    const auto lump = map.read_game_lump(id);
    if (!lump || lump->bytes.empty()) return 0;
    const auto what = fmt::format("The {} lump", id);
    ByteReader reader{lump->bytes, what};
    reader.skip(std::uint64_t{reader.read<std::uint32_t>()} * model_name_size);
    reader.skip(reader.read<std::uint32_t>() * second_record_size);
    return reader.read<std::uint32_t>();
}

}  // namespace

std::map<std::string, std::uint64_t> count_records(const File& map, Warnings& warnings) {
    using enum Lump;
    const auto count = [&](Lump lump, std::size_t record_size) {
        std::uint64_t size = 0;
        warnings.attempt("lumpUnreadable", fmt::format("lump {}", static_cast<int>(lump)),
                         [&] { size = map.size_of(lump); });
        return size / record_size;
    };
    const auto count_lights = [&](Lump lump) { return count(lump, map.version_of(lump) == 0 ? 88 : 100); };
    std::map<std::string, std::uint64_t> counts{
        {"areas", count(areas, 8)},
        {"brushes", count(brushes, 12)},
        {"brushSides", count(brush_sides, 8)},
        {"cubemaps", count(cubemaps, 16)},
        {"displacements", count(displacements, sizeof(Displacement))},
        {"displacementTriangles", count(displacement_triangles, 2)},
        {"displacementVertices", count(displacement_vertices, sizeof(DisplacementVertex))},
        {"edges", count(edges, sizeof(Edge))},
        {"entityBytes", count(entities, 1)},
        {"faces", count(faces, sizeof(Face))},
        {"facesHdr", count(faces_hdr, sizeof(Face))},
        {"leafBrushes", count(leaf_brushes, 2)},
        {"leafFaces", count(leaf_faces, 2)},
        {"leafWater", count(leaf_water, 12)},
        {"leaves", count(leaves, map.version_of(leaves) == 0 ? 56 : 32)},
        {"lightingBytes", count(lighting, 1)},
        {"lightingHdrBytes", count(lighting_hdr, 1)},
        {"models", count(models, sizeof(Model))},
        {"nodes", count(nodes, 32)},
        {"originalFaces", count(original_faces, sizeof(Face))},
        {"overlays", count(overlays, 352)},
        {"planes", count(planes, sizeof(Plane))},
        {"surfaceEdges", count(surface_edges, 4)},
        {"texData", count(tex_data, sizeof(TexData))},
        {"texInfos", count(tex_infos, sizeof(TexInfo))},
        {"vertices", count(vertices, sizeof(Vec3))},
        {"visibilityBytes", count(visibility, 1)},
        {"worldLights", count_lights(world_lights)},
        {"worldLightsHdr", count_lights(world_lights_hdr)},
    };
    warnings.attempt("lumpUnreadable", "sprp", [&] { counts["staticProps"] = count_props(map, "sprp", 2); });
    warnings.attempt("lumpUnreadable", "dprp", [&] { counts["detailProps"] = count_props(map, "dprp", 32); });
    return counts;
}

}  // namespace dh::source::bsp
