#include "core/avatar/avatar.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace dh::avatar {

std::optional<NodeId> Avatar::find(std::string_view path, Prefer prefer) const {
    std::map<std::pair<bool, bool>, NodeId> by_faults;
    const auto wanted = fmt::format("/{}", path);
    for (NodeId node = 0; node < nodes.size(); ++node) {
        if (!equals_ignoring_case(last_name(nodes[node].name), last_name(path))) continue;
        const auto own = '/' + path_of(node);
        const bool is_mesh = std::ranges::contains(meshes, node, &Mesh::node);
        if (lower(own).ends_with(lower(wanted)))
            by_faults.try_emplace({is_mesh != (prefer == Prefer::mesh), !own.ends_with(wanted)}, node);
    }
    return by_faults.empty() ? std::nullopt : std::optional{by_faults.begin()->second};
}

std::string Avatar::path_of(NodeId node) const {
    std::vector<std::string> names;
    for (const auto above : lineage(node)) names.push_back(nodes[above].name);
    std::ranges::reverse(names);
    return join(names, "/");
}

std::vector<NodeId> Avatar::lineage(NodeId node) const {
    std::vector<NodeId> line;
    for (std::optional at = node; at; at = nodes[*at].parent) line.push_back(*at);
    return line;
}

bool Avatar::is_within(NodeId node, NodeId top) const {
    std::optional at = node;
    while (at && *at != top) at = nodes[*at].parent;
    return at.has_value();
}

std::vector<std::vector<NodeId>> Avatar::children() const {
    std::vector<std::vector<NodeId>> lists(nodes.size());
    for (NodeId node = 0; node < nodes.size(); ++node) {
        if (const auto parent = nodes[node].parent) lists[*parent].push_back(node);
    }
    return lists;
}

std::vector<bool> Avatar::weighted_nodes() const {
    std::vector<bool> weighted(nodes.size());
    for_each_vertex([&](const Vertex& vertex) {
        for (int slot = 0; slot < 4; ++slot) {
            if (vertex.weights[slot] > 0) weighted[vertex.nodes[slot]] = true;
        }
    });
    return weighted;
}

std::vector<ShapeUse> Avatar::shapes_named(std::string_view shape, std::optional<NodeId> mesh_node) const {
    std::vector<ShapeUse> uses;
    for (const auto& mesh : meshes) {
        for (std::size_t index = 0; index < mesh.shapes.size(); ++index) {
            if (mesh_node.value_or(mesh.node) == mesh.node && equals_ignoring_case(mesh.shapes[index].name, shape))
                uses.push_back({mesh.node, index});
        }
    }
    return uses;
}

Quat rotation_of(const Mat4& matrix) {
    const auto y = direction_or(matrix[1], {0, 1, 0});
    const auto x = direction_or(glm::cross(y, Vec3{matrix[2]}), {1, 0, 0});
    return unit_rotation(glm::quat_cast(glm::mat3{x, y, glm::cross(x, y)}));
}

void deform(Part& part, std::span<const Mat4> matrices) {
    std::vector<glm::mat3> for_normals(part.vertices.size());
    std::size_t mirrored = 0;
    for (std::size_t index = 0; index < part.vertices.size(); ++index) {
        auto& vertex = part.vertices[index];
        const glm::mat3 linear{matrices[index]};
        const bool is_mirrored = glm::determinant(linear) < 0;
        mirrored += is_mirrored ? 1 : 0;
        auto& turn = for_normals[index] = {glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                           glm::cross(linear[0], linear[1])};
        const float length = glm::length(turn * vertex.normal);
        turn = length > 0 ? turn / (is_mirrored ? -length : length) : glm::mat3{0};
        vertex.position = matrices[index] * Vec4{vertex.position, 1};
        vertex.normal = turn * vertex.normal;
    }
    for (auto& shape : part.shapes) {
        for (auto& [vertex, position, normal] : shape) {
            position = glm::mat3{matrices[vertex]} * position;
            normal = for_normals[vertex] * normal;
        }
    }
    if (2 * mirrored > part.vertices.size()) std::ranges::reverse(part.triangles);
}

}  // namespace dh::avatar
