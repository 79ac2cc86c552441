#pragma once

#include "core/voxels/build.hpp"
#include "platforms/minecraft/block_state.hpp"

/// What Java Edition says of its blocks, from data/blocks.txt.
namespace dh::minecraft {

/// The properties and shapes that some blocks share.
struct Layout {
    struct Property {
        std::string_view name;
        std::vector<std::string_view> values;
    };

    std::vector<Property> properties;
    /// States are numbered by their values, the last property's changing fastest.
    std::size_t usual_state = 0;
    /// For each state, or one for all.
    std::vector<std::size_t> shapes;

    [[nodiscard]] bool has(std::string_view property) const;
};

struct BlockData {
    std::string_view name;
    const Layout* layout = nullptr;
    /// A data version that has it under this name.
    int since = 0;
    /// In its usual state.
    int light = 0;
    bool is_clear = false;
    std::uint32_t color = 0;
    /// The whole block that it is made of.
    std::string_view base;

    /// With the usual value for each property that it lacks, or has a wrong value for.
    [[nodiscard]] BlockState completed(BlockState state) const;
    /// What a player bumps into.
    [[nodiscard]] const std::vector<voxels::Cuboid>& collision_of(const BlockState& state) const;
};

struct OldBlock {
    OldId old;
    /// As 1.16 has it.
    std::string_view state;
};

/// By its name without `minecraft:`. Null for one that is not known.
[[nodiscard]] const BlockData* find_block_data(std::string_view name);
/// In order of their ids.
[[nodiscard]] std::span<const OldBlock> old_blocks();

}  // namespace dh::minecraft
