#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/image/hdr.hpp"
#include "core/logic/logic.hpp"
#include "core/scene/components.hpp"
#include "core/scene/model.hpp"
#include "core/scene/surroundings.hpp"
#include "core/store/index.hpp"

/// A level as every reader describes it and every writer takes it: glTF's frame (right-handed, +Y up), meters,
/// counter-clockwise triangles, and valid UTF-8.
namespace dh::scene {

using MeshId = std::size_t;

/// Meters from the viewer: it begins to fade at `start`, and is gone at `end`.
struct Fade {
    float start = 0;
    float end = 0;
};

/// A model as one node shows it.
struct Instance {
    ModelId model = 0;
    std::size_t skin = 0;
    /// Those that the level may switch it to.
    std::set<std::size_t> later_skins;
    /// A choice for each body group, or empty for the defaults.
    std::vector<std::size_t> body;
    bool is_static = false;
    std::optional<Fade> fade;
    /// Those that the level may play on it.
    std::set<ClipId> clips;
    std::optional<ClipId> starting_clip;
    /// Baked light in the lightmap's units, or empty: a value for each vertex of each primitive of each part.
    std::vector<image::Rgbe> vertex_light;
    /// The name of the node whose probe it reflects, or empty.
    std::string reflection_probe;
};

/// An entity's keys as its map has them: in order, with repeats.
using EntityKeys = std::vector<std::pair<std::string, std::string>>;

struct Node {
    /// Unique, and the same after the map is edited and compiled again wherever the format allows.
    std::string id;
    std::string name;
    Vec3 position{0};
    Quat rotation = no_rotation;
    float scale = 1;
    /// Any number of nodes may draw one mesh.
    std::optional<MeshId> mesh;
    std::optional<Instance> instance;
    Tint tint = no_tint;
    /// As the level starts.
    bool visible = true;
    EntityKeys entity;
    bool in_backdrop = false;

    std::vector<Collider> colliders;
    std::vector<WaterBox> water;
    std::optional<Sprite> sprite;
    /// Its mesh only shows water boxes or a sprite, for a format that has none.
    bool mesh_stands_in = false;
    std::optional<Light> light;
    std::optional<Spawn> spawn;
    std::optional<ReflectionProbe> reflection_probe;
    bool holds_probe_group = false;
    /// It looks along its -Z.
    bool is_camera = false;

    logic::Wiring wiring;
    /// The id of the node that carries it. Its own place is in the scene's frame all the same.
    std::string parent;
    /// Only its copies are ever there.
    bool is_template = false;

    [[nodiscard]] bool is_shown() const { return visible && !is_template; }
    [[nodiscard]] Transform transform() const { return {position, rotation}; }
};

/// Where a scene came from, as a pallet's manifest states it.
struct Provenance {
    std::string pallet;  ///< The id of the scene's own. Empty for content without a level, all of which has an owner.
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
    std::vector<Model> models;
    std::vector<Node> nodes;
    std::optional<Lightmap> lightmap;
    /// A surface shows its colour, times its baked light, times this.
    float light_intensity = 1;
    std::optional<Sky> sky;
    std::optional<Fog> fog;
    std::optional<Backdrop> backdrop;
    std::optional<Buffer> thumbnail;  ///< A PNG.
    /// Into the cells of the next two.
    std::vector<PartitionNode> partition;
    std::optional<ProbeGroup> probe_group;
    std::optional<Visibility> visibility;
    /// The file of each of its recordings is a key of the next.
    logic::Audio audio;
    std::map<std::string, Asset> recordings;
};

/// Without those that only stand in for others.
[[nodiscard]] std::size_t texture_count(const Scene& scene);

}  // namespace dh::scene
