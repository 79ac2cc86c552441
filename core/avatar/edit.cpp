#include "core/avatar/edit.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/error.hpp"

namespace dh::avatar {

namespace {

void renumber(Avatar& piece, NodeId first_node, std::size_t first_material) {
    for (auto& node : piece.nodes) {
        if (node.parent) *node.parent += first_node;
    }
    for (auto& mesh : piece.meshes) {
        mesh.node += first_node;
        for (auto& part : mesh.parts) {
            part.material += first_material;
            for (auto& vertex : part.vertices) {
                for (auto& node : vertex.nodes) node += static_cast<std::uint32_t>(first_node);
            }
        }
    }
    for (auto& [name, node] : piece.rig) node += first_node;
    for (auto& expression : piece.expressions) {
        for (auto& use : expression.shapes) use.mesh_node += first_node;
    }
}

}  // namespace

NodeId add_piece(Avatar& avatar, Avatar piece, std::optional<NodeId> parent) {
    const auto first = avatar.nodes.size();
    if (first + piece.nodes.size() > max_nodes)
        throw Error{Code::limit_exceeded, "The avatar passes the limit of {} nodes.", max_nodes};
    renumber(piece, first, avatar.materials.size());
    avatar.nodes.append_range(std::views::as_rvalue(piece.nodes));
    avatar.meshes.append_range(std::views::as_rvalue(piece.meshes));
    avatar.materials.append_range(std::views::as_rvalue(piece.materials));
    avatar.expressions.append_range(std::views::as_rvalue(piece.expressions));
    avatar.licence.merge(piece.licence);
    if (avatar.rig.empty() && (first == 0 || !piece.rig.empty())) {
        avatar.rig = std::move(piece.rig);
        avatar.eyes = std::move(piece.eyes);
    }
    for (auto node = first; parent && node < avatar.nodes.size(); ++node) {
        if (avatar.nodes[node].parent) continue;
        move_branch(avatar, node, avatar.nodes[*parent].world);
        avatar.nodes[node].parent = parent;
    }
    return first;
}

void set_parent(Avatar& avatar, NodeId node, NodeId parent) {
    if (avatar.is_within(parent, node))
        throw Error{Code::file_damaged, "{} cannot go under {}, which is below it.", avatar.nodes[node].name,
                    avatar.nodes[parent].name};
    avatar.nodes[node].parent = parent;
}

void move_branch(Avatar& avatar, NodeId top, const Mat4& change) {
    std::vector<float> shares(avatar.nodes.size());
    for (const auto id : branch_of(avatar, top)) {
        shares[id] = 1;
        auto& node = avatar.nodes[id];
        node.world = change * node.world;
        if (node.spring) node.spring->tip = change * Vec4{node.spring->tip, 1};
    }
    for (auto& mesh : avatar.meshes) {
        for (auto& part : mesh.parts) {
            std::vector<Mat4> matrices;
            matrices.reserve(part.vertices.size());
            for (const auto& vertex : part.vertices) {
                float share = 0;
                for (int slot = 0; slot < 4; ++slot) share += vertex.weights[slot] * shares[vertex.nodes[slot]];
                matrices.push_back(share * change + (1 - share) * Mat4{1});
            }
            deform(part, matrices);
        }
    }
}

std::size_t link_armature(Avatar& avatar, std::span<const NodeId> outfit, std::span<const NodeId> body) {
    std::map<std::string, NodeId> by_name;
    for (const auto node : body) by_name.emplace(lower(avatar.nodes[node].name), node);
    for (const auto& mesh : avatar.meshes) by_name.erase(lower(avatar.nodes[mesh.node].name));
    // Nearly every model has an `Armature`, which is no bone.
    std::vector<bool> is_bone(avatar.nodes.size());
    for (const auto& mesh : avatar.meshes) {
        for (const auto& vertex : mesh.parts | std::views::transform(&Part::vertices) | std::views::join) {
            for (int slot = 0; slot < 4; ++slot) {
                if (vertex.weights[slot] > 0) is_bone[vertex.nodes[slot]] = true;
            }
        }
    }
    std::size_t linked = 0;
    for (const auto node : outfit) {
        const auto twin = by_name.find(lower(avatar.nodes[node].name));
        if (twin == by_name.end() || avatar.is_within(twin->second, node)) continue;
        avatar.nodes[node].parent = twin->second;
        linked += is_bone[twin->second] ? 1 : 0;
    }
    return linked;
}

std::vector<NodeId> branch_of(const Avatar& avatar, NodeId top) {
    const auto children = avatar.children();
    std::vector branch{top};
    for (std::size_t next = 0; next < branch.size(); ++next)
        std::ranges::copy(children[branch[next]], std::back_inserter(branch));
    return branch;
}

}  // namespace dh::avatar
