#pragma once

#include <functional>

#include "core/geometry/box.hpp"
#include "platforms/source/formats/bsp_surfaces.hpp"

namespace dh::source::bsp {

/// Bits of what a leaf or a brush is filled with.
namespace contents {
constexpr std::uint32_t solid = 0x1;
/// With windows, grates and what moves.
constexpr std::uint32_t blocking = 0x400b;
constexpr std::uint32_t liquid = 0x30;
constexpr std::uint32_t player_clip = 0x10000;
constexpr std::uint32_t monster = 0x2000000;
constexpr std::uint32_t ladder = 0x20000000;
}  // namespace contents

/// A negative child is the leaf `-child - 1`.
struct TreeNode {
    std::int32_t plane = 0;
    std::array<std::int32_t, 2> children{};
    std::array<std::int16_t, 10> bounds_and_faces{};
};

/// Version 0 has an ambient cube before the padding.
struct Leaf {
    std::uint32_t contents = 0;
    std::int16_t cluster = 0;
    std::uint16_t area_and_flags = 0;
    std::array<std::int16_t, 3> lower{};
    std::array<std::int16_t, 3> upper{};
    std::array<std::uint16_t, 2> faces{};
    std::uint16_t first_brush = 0;
    std::uint16_t brush_count = 0;
    std::int16_t water = -1;
    std::int16_t padding = 0;

    [[nodiscard]] int area() const { return area_and_flags & 0x1ff; }
    [[nodiscard]] bool is_open() const { return (contents & contents::solid) == 0; }
    [[nodiscard]] Box box() const { return {{lower[0], lower[1], lower[2]}, {upper[0], upper[1], upper[2]}}; }
};

struct Brush {
    std::int32_t first_side = 0;
    std::int32_t side_count = 0;
    std::uint32_t contents = 0;
};

struct BrushSide {
    std::uint16_t plane = 0;
    std::int16_t tex_info = -1;
    std::int16_t displacement = 0;
    /// Added by the compiler for moving boxes; it cuts nothing off.
    std::uint8_t is_bevel = 0;
    std::uint8_t is_thin = 0;
};

static_assert(sizeof(TreeNode) == 32 && sizeof(Leaf) == 32 && sizeof(Brush) == 12 && sizeof(BrushSide) == 8);

/// The trees of a map's models, and the brushes in their leaves. Walking one is always safe. It borrows the planes.
class Tree {
public:
    /// An empty one.
    Tree() = default;
    Tree(const File& map, const Surfaces& surfaces);

    std::vector<TreeNode> nodes;
    std::vector<Leaf> leaves;
    std::vector<Brush> brushes;
    std::vector<BrushSide> sides;

    /// The world's first node, or nothing for a map without a tree.
    [[nodiscard]] std::optional<std::int32_t> world() const { return head_of(0); }
    /// Of the world. Null for a map without a tree.
    [[nodiscard]] const Leaf* leaf_at(Vec3 point) const;
    /// Those of a model that touch `box`, or all.
    void visit_leaves(std::size_t model, const std::optional<Box>& box,
                      const std::function<void(const Leaf&)>& visit) const;
    /// In rising order.
    [[nodiscard]] std::vector<std::size_t> brushes_of(std::size_t model) const;

private:
    [[nodiscard]] std::optional<std::int32_t> head_of(std::size_t model) const;

    const Surfaces* surfaces_ = nullptr;
    std::vector<std::uint16_t> leaf_brushes_;
};

}  // namespace dh::source::bsp
