#include "platforms/source/formats/bsp_tree.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"

namespace dh::source::bsp {

namespace {

struct OldLeaf {
    Leaf leaf;
    std::array<std::uint8_t, 24> rest;
};

std::vector<Leaf> read_leaves(const File& map) {
    if (map.version_of(Lump::leaves) != 0) return map.records<Leaf>(Lump::leaves);
    std::vector<Leaf> leaves;
    for (const auto& old : map.records<OldLeaf>(Lump::leaves)) leaves.push_back(old.leaf);
    return leaves;
}

}  // namespace

Tree::Tree(const File& map, const Surfaces& surfaces) : surfaces_(&surfaces) {
    in_parallel({
        [&] { nodes = map.records<TreeNode>(Lump::nodes); },
        [&] { leaves = read_leaves(map); },
        [&] { brushes = map.records<Brush>(Lump::brushes); },
        [&] { sides = map.records<BrushSide>(Lump::brush_sides); },
        [&] { leaf_brushes_ = map.records<std::uint16_t>(Lump::leaf_brushes); },
    });
    // With one parent each, and that before it, no walk meets a node twice.
    std::vector<bool> has_parent(nodes.size());
    for (std::int32_t index = 0; index < std::ssize(nodes); ++index) {
        std::ignore = checked_at(surfaces.planes, nodes[index].plane, "plane");
        for (const auto child : nodes[index].children) {
            if (child < 0) {
                std::ignore = checked_at(leaves, ~child, "leaf");
            } else if (child <= index || child >= std::ssize(nodes) || has_parent[child]) {
                throw Error{Code::file_damaged, "The nodes of {} are no tree.", map.name()};
            } else {
                has_parent[child] = true;
            }
        }
    }
    for (const auto& leaf : leaves)
        std::ignore = checked_range(leaf_brushes_, leaf.first_brush, leaf.brush_count, "leaf brush");
    for (const auto brush : leaf_brushes_) std::ignore = checked_at(brushes, brush, "brush");
}

std::optional<std::int32_t> Tree::head_of(std::size_t model) const {
    if (nodes.empty() || model >= surfaces_->models.size()) return std::nullopt;
    const auto head = surfaces_->models[model].head_node;
    return head < std::ssize(nodes) && ~head < std::ssize(leaves) ? std::optional{head} : std::nullopt;
}

const Leaf* Tree::leaf_at(Vec3 point) const {
    auto at = world();
    if (!at) return nullptr;
    while (*at >= 0) {
        const auto& plane = surfaces_->planes[nodes[*at].plane];
        at = nodes[*at].children[glm::dot(plane.normal, point) >= plane.distance ? 0 : 1];
    }
    return &leaves[~*at];
}

void Tree::visit_leaves(std::size_t model, const std::optional<Box>& box,
                        const std::function<void(const Leaf&)>& visit) const {
    const auto head = head_of(model);
    if (!head) return;
    for (std::vector pending{*head}; !pending.empty();) {
        const auto at = pending.back();
        pending.pop_back();
        if (at < 0) {
            visit(leaves[~at]);
            continue;
        }
        const auto& plane = surfaces_->planes[nodes[at].plane];
        const float height = box ? glm::dot(plane.normal, box->centre()) - plane.distance : 0;
        const float reach = box ? glm::dot(glm::abs(plane.normal), box->size()) / 2 : 1;
        if (height - reach < 0) pending.push_back(nodes[at].children[1]);
        if (height + reach >= 0) pending.push_back(nodes[at].children[0]);
    }
}

std::vector<std::size_t> Tree::brushes_of(std::size_t model) const {
    std::vector<bool> is_in(brushes.size());
    std::vector<std::size_t> found;
    visit_leaves(model, std::nullopt, [&](const Leaf& leaf) {
        for (const auto brush : std::span{leaf_brushes_}.subspan(leaf.first_brush, leaf.brush_count)) {
            if (!is_in[brush]) found.push_back(brush);
            is_in[brush] = true;
        }
    });
    std::ranges::sort(found);
    return found;
}

}  // namespace dh::source::bsp
