#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace dh::minecraft {

/// Before 1.13. An id of 0 is a block that was not there yet.
struct OldId {
    std::uint8_t id = 0;
    std::uint8_t data = 0;
};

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
/// Of the further blocks that only a user asks for. Each is in 1.16 too.
[[nodiscard]] OldId old_id_of(std::string_view name);

}  // namespace dh::minecraft
