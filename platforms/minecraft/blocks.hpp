#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "platforms/minecraft/block_state.hpp"

namespace dh::minecraft {

struct Block {
    /// A colour is matched within one of the first three.
    enum class Family : std::uint8_t { plain, wood, glass, named };

    std::string_view name;
    /// sRGB.
    std::uint32_t color = 0;
    Family family = Family::plain;
    /// What comes before `_slab` and `_stairs`, if it has those.
    std::string_view stem;
    OldId old;
    OldId old_slab;
    std::uint8_t old_stairs = 0;
};

[[nodiscard]] std::span<const Block> known_blocks();

}  // namespace dh::minecraft
