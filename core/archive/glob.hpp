#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dh::archive {

[[nodiscard]] bool has_wildcard(std::string_view name);

/// Picks content paths, without regard to case. `*` and `?` match within a name and `**` across folders. A folder
/// that matches brings everything in it, and a lone name with a wildcard, such as `*.vmt`, matches at any depth.
class Glob {
public:
    /// An empty pattern matches everything. Throws `invalid_params` for one that leads out of its root.
    explicit Glob(std::string_view pattern);

    /// The names before the first wildcard. Every match is this file, or below this folder.
    [[nodiscard]] const std::string& stem() const { return stem_; }
    [[nodiscard]] bool matches(std::string_view path) const;

private:
    std::vector<std::string> names_;
    std::string stem_;
};

}  // namespace dh::archive
