#pragma once

#include <glm/mat3x2.hpp>
#include <glm/mat4x4.hpp>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/avatar/material.hpp"
#include "core/geometry/transform.hpp"

/// A character, whatever file it came from. Its frame is right-handed, and otherwise its file's: `upright` finds its
/// units and the way that it faces.
namespace dh::avatar {

using Mat4 = glm::mat4;
using NodeId = std::size_t;

/// How far a bone may swing from rest, in degrees each way. It pitches about its node's X.
struct SwingLimit {
    float pitch = 0;
    float yaw = 0;
};

/// In each sixtieth of a second its tip loses a share of its velocity, and is then pulled a share of the way to rest.
struct Spring {
    float pull = 0;
    float lost = 0;
    /// In meters a second squared.
    float gravity = 0;
    std::optional<SwingLimit> limit;
    /// Where its tip rests.
    Vec3 tip{0};
};

struct Node {
    std::string name;
    std::optional<NodeId> parent;
    Mat4 world{1};
    std::optional<Spring> spring;
    /// The rig names it, so it must stay a bone.
    bool is_named_by_rig = false;

    [[nodiscard]] Vec3 position() const { return world[3]; }
};

/// At rest, in the avatar's frame. One that no skin moves has all its weight on its mesh's node.
struct Vertex {
    Vec3 position{0};
    Vec3 normal{0};
    Vec2 uv{0};
    std::array<std::uint32_t, 4> nodes{};
    Vec4 weights{1, 0, 0, 0};
};

struct Delta {
    std::uint32_t vertex = 0;
    Vec3 position{0};
    Vec3 normal{0};
};

struct Part {
    std::size_t material = 0;
    std::vector<Vertex> vertices;
    /// Counter-clockwise.
    std::vector<std::uint32_t> triangles;
    /// Linear. One for each vertex, or none.
    std::vector<Vec3> colors;
    /// For each of its mesh's shapes.
    std::vector<std::vector<Delta>> shapes;
};

struct Shape {
    std::string name;
    /// At rest. The vertices do not include it.
    float weight = 0;
};

struct Mesh {
    NodeId node = 0;
    std::vector<Part> parts;
    std::vector<Shape> shapes;
    bool is_shown = true;
};

struct ShapeUse {
    NodeId mesh_node = 0;
    std::size_t shape = 0;
    float weight = 1;
};

struct Expression {
    enum class Role : std::uint8_t { other, blink, blink_left, blink_right, look_up, look_down };

    std::string name;
    Role role = Role::other;
    std::vector<ShapeUse> shapes;
};

struct Eyes {
    bool blinks = true;
    bool looks = true;
    /// Up, down, inwards and outwards, in degrees.
    Vec4 range{10, 10, 10, 10};
    /// In place of that: for the left and the right eye, its turns up, down, left and right, in its node's frame.
    std::optional<std::array<std::array<Quat, 4>, 2>> poses;
    std::optional<Vec3> viewpoint;
    /// A `dh.eyes` as JSON, for what only a game's addon understands of it.
    std::string behaviour = "{}";
};

/// By the names of `standard_bones`.
using Rig = std::map<std::string, NodeId, std::less<>>;

struct Avatar {
    std::string name;
    /// In no order, and without cycles.
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    Rig rig;
    std::vector<Expression> expressions;
    Eyes eyes;
    /// As its file states them.
    std::map<std::string, std::string> licence;

    /// Which to take where a bone and a mesh have one name.
    enum class Prefer : bool { bone, mesh };
    /// By its name, or by the end of its path. The same letter case goes first.
    [[nodiscard]] std::optional<NodeId> find(std::string_view path, Prefer prefer = Prefer::bone) const;
    /// Names joined by slashes.
    [[nodiscard]] std::string path_of(NodeId node) const;
    /// It, and then each above it.
    [[nodiscard]] std::vector<NodeId> lineage(NodeId node) const;
    [[nodiscard]] bool is_within(NodeId node, NodeId top) const;
    [[nodiscard]] std::vector<std::vector<NodeId>> children() const;
    /// For each node, whether any vertex follows it.
    [[nodiscard]] std::vector<bool> weighted_nodes() const;
    /// In every mesh, or only in one.
    [[nodiscard]] std::vector<ShapeUse> shapes_named(std::string_view shape,
                                                     std::optional<NodeId> mesh_node = {}) const;

    template <class Visit>
    void for_each_vertex(Visit visit) const {
        for (const auto& mesh : meshes) {
            for (const auto& part : mesh.parts) {
                for (const auto& vertex : part.vertices) visit(vertex);
            }
        }
    }
};

constexpr std::size_t max_nodes = 16384;
constexpr std::size_t max_depth = 512;

/// Without its scale or any mirroring.
[[nodiscard]] Quat rotation_of(const Mat4& matrix);

/// Multiplies what a part's vertices are by a matrix for each.
void deform(Part& part, std::span<const Mat4> matrices);

}  // namespace dh::avatar
