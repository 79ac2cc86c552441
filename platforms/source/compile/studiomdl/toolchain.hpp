#pragma once

#include <span>

#include "core/os/child.hpp"

namespace dh::source::compile {

/// Where to look. What the user named is never passed over for something else.
struct ToolSearch {
    std::optional<Path> studiomdl;
    std::optional<Path> wine;
    Path wine_prefix;
    /// The folder with the game's `gameinfo.txt`.
    std::optional<Path> game;
    /// Steam's `steamapps` folders.
    std::vector<Path> libraries;
};

struct Wine {
    Path program;
    Path prefix;
    std::map<std::string, std::string> environment;
};

struct Toolchain {
    Path studiomdl;
    std::optional<Path> game;
    /// On every system but Windows.
    std::optional<Wine> wine;

    /// As studiomdl must be told it.
    [[nodiscard]] std::string windows_path(const Path& path) const;
};

/// Throws `studiomdl_missing` or `wine_missing`.
[[nodiscard]] Toolchain find_toolchain(const ToolSearch& search);
[[nodiscard]] Path find_studiomdl(const ToolSearch& search);
[[nodiscard]] Wine find_wine(const ToolSearch& search);

}  // namespace dh::source::compile
