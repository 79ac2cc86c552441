#pragma once

#include <glm/ext/quaternion_float.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/image/hdr.hpp"
#include "core/scene/material.hpp"
#include "core/store/index.hpp"

/// A level as every reader describes it and every writer takes it: glTF's frame (right-handed, +Y up), meters,
/// counter-clockwise triangles, and valid UTF-8.
namespace dh::scene {

using MeshId = std::size_t;

/// Each list of vertex values is as long as `positions`, or empty where it says so.
struct Primitive {
    MaterialId material = 0;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Vec2> lightmap_uvs;           ///< Empty in a scene without a lightmap.
    std::vector<std::uint8_t> blend_weights;  ///< Empty unless the material has a second colour.
    std::vector<std::uint32_t> indices;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
};

/// An entity's keys as its map has them: in order, with repeats.
using EntityKeys = std::vector<std::pair<std::string, std::string>>;

struct Node {
    /// Unique, and the same after the map is edited and compiled again wherever the format allows.
    std::string id;
    std::string name;
    Vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    /// Any number of nodes may draw one mesh.
    std::optional<MeshId> mesh;
    /// As the level starts.
    bool visible = true;
    EntityKeys entity;
};

struct Lightmap {
    image::HdrImage atlas;
    /// A surface shows its colour, times the atlas, times this.
    float intensity = 1;
};

/// Where a scene came from, as a pallet's manifest states it.
struct Provenance {
    std::string pallet;  ///< The id of the scene's own.
    std::string importer;
    int importer_version = 0;
    std::string game;
    std::string origin_game;
    std::string source;  ///< `stock`, `workshop` or `local`.
    store::Origin origin;
    /// For owners that are named only after a folder: a hash of where that is, to tell namesakes apart.
    std::map<std::string, Hash> owner_places;
};

struct Scene {
    std::string name;  ///< Lower case, and a `store::safe_name`.
    Provenance provenance;
    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::optional<Lightmap> lightmap;
};

}  // namespace dh::scene
