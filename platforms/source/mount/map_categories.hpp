#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/archive/file_stack.hpp"
#include "core/base/warnings.hpp"

namespace dh::source {

/// How Garry's Mod's New Game menu files a map, by its lower-case name.
class MapCategories {
public:
    /// Gamemodes in the stack claim maps too.
    MapCategories(const archive::FileStack& stack, Warnings& warnings);

    [[nodiscard]] std::string category_of(std::string_view map, std::string_view owner) const;
    /// Menu backgrounds, tests and the like.
    [[nodiscard]] static bool is_hidden(std::string_view map);

private:
    /// Lua patterns, and their categories.
    std::vector<std::pair<std::string, std::string>> patterns_;
};

}  // namespace dh::source
