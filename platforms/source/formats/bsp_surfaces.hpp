#pragma once

#include <string>
#include <vector>

#include "platforms/source/formats/bsp_file.hpp"

namespace dh::source::bsp {

/// The lumps that say what a map looks like. Indices between them are as untrusted as the file.
struct Surfaces {
    std::vector<Plane> planes;
    std::vector<Vec3> vertices;
    std::vector<Edge> edges;
    std::vector<std::int32_t> surface_edges;
    /// The set that addresses `lighting`.
    std::vector<Face> faces;
    std::vector<Model> models;
    std::vector<TexInfo> tex_infos;
    std::vector<TexData> tex_data;
    /// One for each `tex_data`.
    std::vector<std::string> material_names;
    std::vector<Displacement> displacements;
    std::vector<DisplacementVertex> displacement_vertices;
    /// Empty, or for each displacement the weights of its vertices' four textures, if it has them.
    std::vector<std::vector<Vec4>> multiblends;
    /// Smoothed by the light compiler; the indices run through every face's corners in order.
    std::vector<Vec3> normals;
    std::vector<std::uint16_t> normal_indices;
    /// HDR when the map has it. Empty in an unlit map.
    Buffer lighting;
    bool is_hdr = false;

    /// Replaces `corners` with a face's, clockwise from the front.
    void read_corners(const Face& face, std::vector<Vec3>& corners) const;
    /// The mean of its corners.
    [[nodiscard]] Vec3 centre_of(const Face& face) const;
};

/// On every core, since a repacked map has each lump to unpack.
[[nodiscard]] Surfaces read_surfaces(const File& map);

}  // namespace dh::source::bsp
