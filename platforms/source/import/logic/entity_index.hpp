#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// Finds a map's entities as the game does. Each is given as its node's index, in the lump's order.
class EntityIndex {
public:
    explicit EntityIndex(std::span<const EntityNode> nodes);

    /// In any letter case, and up to a `*`.
    [[nodiscard]] std::vector<std::size_t> named(std::string_view pattern) const { return matching(by_name_, pattern); }
    [[nodiscard]] std::vector<std::size_t> of_class(std::string_view pattern) const {
        return matching(by_class_, pattern);
    }

private:
    using Table = std::multimap<std::string, std::size_t>;

    static std::vector<std::size_t> matching(const Table& table, std::string_view pattern);

    Table by_name_;
    Table by_class_;
};

/// What the runtime calls `!activator` and its kin. Empty for any other name.
[[nodiscard]] logic::Ref special_target(std::string_view name);

}  // namespace dh::source
