#pragma once

#include <string_view>
#include <vector>

#include "core/base/warnings.hpp"

namespace dh::level {

/// Keys and values that borrow their text.
struct Keys {
    std::vector<std::pair<std::string_view, std::string_view>> pairs;

    /// The last, in any letter case, or empty.
    [[nodiscard]] std::string_view operator[](std::string_view key) const;
};

/// Of a compiled map. Text that stops making sense keeps the entities before it, with a warning.
[[nodiscard]] std::vector<Keys> entities_in(std::string_view lump, Warnings& warnings);

}  // namespace dh::level
