#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/scene/material.hpp"

namespace dh::scene {

/// Four bones and their shares, which sum to 1. An unused one is bone 0 with no share.
using Joints = std::array<std::uint8_t, 4>;

/// What one morph target adds to some of a primitive's vertices, which are in rising order.
struct Morph {
    std::vector<std::uint32_t> vertices;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
};

/// Each list of vertex values is as long as `positions`, or empty where it says so.
struct Primitive {
    /// In a model, the slot: its skins say which material that is.
    MaterialId material = 0;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Vec2> lightmap_uvs;          ///< Empty in a scene without a lightmap, and in a model.
    std::vector<image::Rgba> blend_weights;  ///< Empty unless the material is painted.
    std::vector<Joints> joints;              ///< These two are empty unless it is a model's.
    std::vector<Vec4> joint_weights;
    std::vector<Morph> morphs;  ///< One for each of its mesh's names.
    std::vector<std::uint32_t> indices;
    /// Linear light that multiplies its colour, or empty.
    std::vector<image::Rgba> colors;
    /// The name of the node whose probe it reflects, or empty.
    std::string reflection_probe;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
    std::vector<std::string> morph_names;
};

}  // namespace dh::scene
