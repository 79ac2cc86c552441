#pragma once

#include "core/image/hdr.hpp"
#include "core/scene/model.hpp"
#include "platforms/source/formats/studio/geometry.hpp"

namespace dh::source {

/// A model's meshes at their most detailed level, as parts: one for each sub-model that draws something, with a
/// primitive for each of its material slots. It borrows the model.
class ModelParts {
public:
    ModelParts(const studio::Mdl& mdl, std::vector<studio::MeshStrips> strips);

    [[nodiscard]] const std::vector<scene::BodyGroup>& body_groups() const { return body_groups_; }

    /// With only the vertices that their triangles use.
    [[nodiscard]] std::vector<scene::Mesh> meshes(const std::vector<studio::Vertex>& vertices) const;

    /// Baked light, from the order of the strip groups into that of the vertices of `meshes`.
    [[nodiscard]] std::vector<image::Rgbe> arrange(const std::vector<std::vector<Vec3>>& light) const;

private:
    struct Piece {
        const studio::Placed<studio::MeshRecord>* mesh = nullptr;
        std::size_t first_vertex = 0;
        std::size_t first_group = 0;
        studio::MeshStrips strips;
        /// The mesh's numbers of the vertices that are used, rising, and for each of those its place in that list.
        std::vector<std::uint16_t> used;
        std::vector<std::optional<std::uint16_t>> places;

        void number_used_vertices();
        [[nodiscard]] std::optional<std::uint16_t> place_of(std::size_t vertex) const {
            return vertex < places.size() ? places[vertex] : std::nullopt;
        }
        void add_to(scene::Primitive& primitive, const std::vector<studio::Vertex>& vertices,
                    const studio::Mdl& mdl) const;
    };

    struct Part {
        std::string name;
        std::map<std::size_t, std::vector<Piece>> by_slot;
    };

    [[nodiscard]] scene::Mesh mesh_of(const Part& part, const std::vector<studio::Vertex>& vertices,
                                      studio::LinkedReader& reader) const;

    const studio::Mdl& mdl_;
    std::vector<Part> parts_;
    std::vector<scene::BodyGroup> body_groups_;
};

}  // namespace dh::source
