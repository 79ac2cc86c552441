#pragma once

#include "platforms/source/export/skeleton.hpp"
#include "platforms/source/formats/studio/weights.hpp"

namespace dh::source::playermodel {

/// Triangles of one of the avatar's meshes, in one material.
struct Piece {
    enum class Blood : std::uint8_t { taken, refused, proxy };

    std::size_t mesh = 0;
    /// Its material is the avatar's until the materials are made. Its flexes are the avatar's expressions until the
    /// face is.
    compile::Mesh shape;
    Blood blood = Blood::taken;
    /// 0 for the body, or one more than its place among the body groups.
    std::size_t group = 0;

    [[nodiscard]] const std::vector<std::uint32_t>& triangles() const { return shape.triangles.front(); }
};

struct BodyGroup {
    std::string name;
    bool is_worn = true;
};

struct Body {
    std::vector<Piece> pieces;
    std::vector<BodyGroup> groups;
};

/// In the model's frame and on its bones, with the shapes' rest weights baked in.
[[nodiscard]] Body build_body(const Skeleton& skeleton, Context& context);

/// With only the vertices that `triangles` use.
[[nodiscard]] compile::Mesh subset(const compile::Mesh& mesh, std::vector<std::uint32_t> triangles);
void append(compile::Mesh& whole, const compile::Mesh& more);
/// For each vertex, the first that is in the same place.
[[nodiscard]] std::vector<std::uint32_t> first_in_place(std::span<const studio::Vertex> vertices);
/// Of at most four: adds up those of each bone, and keeps the three heaviest.
void set_weights(studio::Vertex& vertex, std::span<studio::BoneShare> shares);

}  // namespace dh::source::playermodel
