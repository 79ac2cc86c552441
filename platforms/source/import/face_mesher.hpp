#pragma once

#include <optional>
#include <vector>

#include "core/scene/scene.hpp"
#include "platforms/source/import/placed_faces.hpp"

namespace dh::source {

/// Turns faces and displacements of one material into one primitive. No vertex is shared between faces, since each
/// has its own place in the lightmap.
class FaceMesher {
public:
    struct Channels {
        std::optional<image::Size> atlas;
        bool blend_weights = false;
        /// The material's, which then decides the UVs in place of the face.
        std::optional<float> triplanar_scale;
    };

    FaceMesher(const bsp::Surfaces& surfaces, Channels channels, scene::Primitive& primitive)
        : surfaces_(surfaces), channels_(channels), primitive_(primitive) {}

    /// Throws, and adds nothing, when the face is damaged.
    void add(const PlacedFace& face, Vec2 mapping_size);

private:
    /// In Source's frame, its texels and the face's luxels.
    struct Vertex {
        Vec3 position{0};
        Vec3 normal{0};
        Vec2 texel{0};
        Vec2 luxel{0};
        Vec3 blend{0};  ///< Of the second, third and fourth texture.
    };

    void mesh_polygon(const PlacedFace& face, Vec3 normal);
    void mesh_displacement(const PlacedFace& face, Vec3 normal);
    void project_along_axes(float tiles_per_unit);
    void append(const Chart& chart, Vec2 mapping_size);
    [[nodiscard]] Vec3 smoothed_normal(std::size_t normal_index, Vec3 flat) const;

    const bsp::Surfaces& surfaces_;
    Channels channels_;
    scene::Primitive& primitive_;

    // The face in hand, with Source's clockwise triangles.
    std::vector<Vec3> corners_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> triangles_;
};

}  // namespace dh::source
