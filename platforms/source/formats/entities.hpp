#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/level/keys.hpp"

namespace dh::source {

struct Entity {
    /// In the lump's order, with repeats: each output is one more key of the same name.
    std::vector<std::pair<std::string, std::string>> keys;

    /// The last value of a key, as the game takes it, or empty.
    [[nodiscard]] std::string_view get(std::string_view key) const;
    /// In lower case.
    [[nodiscard]] std::string class_name() const;
};

[[nodiscard]] std::vector<Entity> owned_entities(std::span<const level::Keys> borrowed);
[[nodiscard]] std::vector<Entity> parse_entities(std::string_view lump, Warnings& warnings);

}  // namespace dh::source
