#pragma once

#include <ranges>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/base/warnings.hpp"

namespace dh::level {

/// Among pairs of text: the last value of a key in any letter case, as the games take it, or empty.
template <class Pairs>
[[nodiscard]] std::string_view last_value(const Pairs& pairs, std::string_view key) {
    for (const auto& [name, value] : std::views::reverse(pairs)) {
        if (equals_ignoring_case(name, key)) return value;
    }
    return {};
}

/// Keys and values that borrow their text.
struct Keys {
    std::vector<std::pair<std::string_view, std::string_view>> pairs;

    [[nodiscard]] std::string_view operator[](std::string_view key) const { return last_value(pairs, key); }
};

/// Of a compiled map. Text that stops making sense keeps the entities before it, with a warning.
[[nodiscard]] std::vector<Keys> entities_in(std::string_view lump, Warnings& warnings);

}  // namespace dh::level
