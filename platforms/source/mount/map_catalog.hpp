#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/archive/file_stack.hpp"
#include "platforms/source/mount/warm_content.hpp"

namespace dh::source {

struct CatalogMap {
    std::string name;
    std::size_t layer = 0;
    std::uint64_t size = 0;
    /// Nothing for a file that is no readable map, such as an empty stub.
    std::optional<std::uint32_t> version;
    /// The layer with `thumbnail_path(name)`: the map's own if that has one.
    std::optional<std::size_t> thumbnail_layer;
};

[[nodiscard]] std::string thumbnail_path(std::string_view map);

/// `maps/*.bsp` across the stack, once for each name and in order of name. The first readable copy wins.
[[nodiscard]] std::vector<CatalogMap> list_maps(const archive::FileStack& stack, WarmContent& warm,
                                                const std::stop_token& stop);

/// The copy that `list_maps` gives for one name, or else a `.bsp.bz2`.
[[nodiscard]] std::optional<archive::FoundFile> find_map(const archive::FileStack& stack, std::string_view name,
                                                         WarmContent& warm, const std::stop_token& stop);

}  // namespace dh::source
