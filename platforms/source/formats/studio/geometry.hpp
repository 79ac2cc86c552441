#pragma once

#include "platforms/source/formats/studio/mdl.hpp"

namespace dh::source::studio {

/// One mesh at its most detailed level. Vertices are numbered within the mesh.
struct MeshStrips {
    /// Clockwise.
    std::vector<std::uint16_t> triangles;
    /// For each of its strip groups, the vertices in the order in which the graphics card gets them. Baked light comes
    /// in that order.
    std::vector<std::vector<std::uint16_t>> groups;
};

/// From the `.vtx`: for each mesh of each sub-model of each body part, in one list.
[[nodiscard]] std::vector<MeshStrips> read_strips(const Mdl& mdl, Bytes vtx, std::string_view name);

/// From the `.vvd`, in the order in which the meshes number them.
[[nodiscard]] std::vector<Vertex> read_vertices(const Mdl& mdl, Bytes vvd, std::string_view name);

struct FlexDelta {
    std::uint16_t vertex = 0;
    Vec3 position{0};
    Vec3 normal{0};
};

/// A shape at full strength.
struct Flex {
    std::string name;
    std::vector<FlexDelta> deltas;
};

/// A flex of both halves of the face gives one for each. One that is full at another value than 1, as an eyelid's
/// are, has that value after its name: `upper_left@-0.25`.
[[nodiscard]] std::vector<Flex> read_flexes(const Mdl& mdl, LinkedReader& reader, const Placed<MeshRecord>& mesh);

}  // namespace dh::source::studio
