#include "platforms/source/mount/map_categories.hpp"

#include <algorithm>
#include <set>

#include "platforms/source/formats/key_values.hpp"
#include "platforms/source/mount/games.hpp"
#include "platforms/source/mount/map_category_table.hpp"

namespace dh::source {

namespace {

/// The part of Lua's patterns that gamemodes use: `^`, `$`, `.`, `%d` and `%` before a sign.
bool matches_at_start(std::string_view pattern, std::string_view text) {
    for (; !pattern.empty(); pattern.remove_prefix(1), text.remove_prefix(1)) {
        if (pattern == "$" || text.empty()) return pattern == "$" && text.empty();
        const bool is_escaped = pattern[0] == '%' && pattern.size() > 1;
        if (is_escaped) pattern.remove_prefix(1);
        const bool is_digit = text[0] >= '0' && text[0] <= '9';
        const bool fits =
            is_escaped && pattern[0] == 'd' ? is_digit : pattern[0] == text[0] || (!is_escaped && pattern[0] == '.');
        if (!fits) return false;
    }
    return true;
}

bool matches(std::string_view pattern, std::string_view map) {
    if (pattern.starts_with('^')) return matches_at_start(pattern.substr(1), map);
    for (; !map.empty(); map.remove_prefix(1)) {
        if (matches_at_start(pattern, map)) return true;
    }
    return false;
}

std::string_view prefix_of(std::string_view map) {
    return map.substr(0, map.find('_') + 1);
}

std::optional<std::string_view> listed_category(std::string_view map) {
    static const auto categories = [] {
        std::map<std::string_view, std::string_view> table;
        for (const auto& [category, maps] : category_table::by_name) {
            for (const auto name : split(maps, " ")) table[name] = category;
        }
        return table;
    }();
    for (const auto key : {map, prefix_of(map)}) {
        if (const auto found = categories.find(key); found != categories.end()) return found->second;
    }
    return std::nullopt;
}

/// Each `gamemodes/<name>/<name>.txt`.
std::set<std::string> gamemode_files(const archive::FileStack& stack) {
    std::set<std::string> files;
    for (const auto& layer : stack.layers()) {
        layer.files->list("gamemodes", archive::Depth::two_levels, [&](std::string_view path) {
            if (!path.ends_with(".txt")) return;
            const auto names = split(path, "/");
            if (names.size() == 3 && without_suffix(names[2], ".txt") == names[1]) files.emplace(path);
        });
    }
    return files;
}

}  // namespace

MapCategories::MapCategories(const archive::FileStack& stack, Warnings& warnings) {
    const auto add = [&](std::string_view category, std::string_view patterns) {
        for (const auto pattern : split(patterns, "|")) patterns_.emplace_back(lower(pattern), valid_utf8(category));
    };
    for (const auto& [category, patterns] : category_table::by_pattern) add(category, patterns);
    for (const auto& path : gamemode_files(stack)) {
        warnings.attempt("settingsUnreadable", path, [&] {
            const auto found = stack.find(path);
            for (const auto& gamemode :
                 found ? read_key_values(found->file, path, warnings).children : std::vector<KeyValue>{}) {
                add(gamemode.get("title").empty() ? gamemode.key : gamemode.get("title"), gamemode.get("maps"));
            }
        });
    }
}

std::string MapCategories::category_of(std::string_view map, std::string_view owner) const {
    if (const auto category = listed_category(map)) {
        return std::string{*category == "Counter-Strike" && owner == find_known_game("csgo")->id ? "Counter-Strike: GO"
                                                                                                 : *category};
    }
    const auto claim = std::ranges::find_if(patterns_, [&](const auto& entry) { return matches(entry.first, map); });
    return claim == patterns_.end() ? "Other" : claim->second;
}

bool MapCategories::is_hidden(std::string_view map) {
    static const auto names = split(category_table::hidden_names, " ");
    static const auto patterns = split(category_table::hidden_patterns, "|");
    return std::ranges::any_of(names, [&](std::string_view name) { return name == map || name == prefix_of(map); }) ||
           std::ranges::any_of(patterns, [&](std::string_view pattern) { return matches(pattern, map); });
}

}  // namespace dh::source
