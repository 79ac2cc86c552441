#pragma once

#include "core/avatar/avatar.hpp"

/// Putting an avatar together from pieces.
namespace dh::avatar {

/// Its roots go under `parent`, as they stood in their own frame. Its rig and its eyes count if `avatar` has no rig.
/// Gives what is added to its nodes' numbers.
NodeId add_piece(Avatar& avatar, Avatar piece, std::optional<NodeId> parent);

/// It stays where it is. Throws if that would make a cycle.
void set_parent(Avatar& avatar, NodeId node, NodeId parent);

/// Multiplies a node, all below it and all that they carry by `change`.
void move_branch(Avatar& avatar, NodeId top, const Mat4& change);

/// Hangs each of an outfit's bones on the bone of the same name among `body`. Gives how many it found.
std::size_t link_armature(Avatar& avatar, std::span<const NodeId> outfit, std::span<const NodeId> body);

/// A part that has only its vertices' colours gets a texture of swatches, and each triangle the mean of its corners.
void paint_vertex_colors(Avatar& avatar);

[[nodiscard]] std::vector<NodeId> branch_of(const Avatar& avatar, NodeId top);

}  // namespace dh::avatar
