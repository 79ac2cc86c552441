#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace dh::minecraft {

/// Before 1.13. An id of 0 is a block that was not there yet.
struct OldId {
    std::uint16_t id = 0;
    std::uint8_t data = 0;
};

struct BlockState {
    /// With its namespace.
    std::string name = "minecraft:air";
    std::map<std::string, std::string> properties;
    OldId old;
    /// sRGB.
    std::uint32_t color = 0;

    /// `minecraft:oak_slab[type=top]`
    [[nodiscard]] std::string text() const;
    [[nodiscard]] static BlockState of(std::string_view text);

    /// Without `minecraft:`.
    [[nodiscard]] std::string_view short_name() const;
    /// Empty if it has none.
    [[nodiscard]] std::string_view operator[](const std::string& property) const;
    [[nodiscard]] bool is_air() const;
};

}  // namespace dh::minecraft
