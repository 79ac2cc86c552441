#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dh::archive {

/// Picks content paths, without regard to case. `*` and `?` match within a name and `**` across folders. A folder
/// that matches brings everything in it, and a lone name with a wildcard, such as `*.vmt`, matches at any depth.
class Glob {
public:
    /// An empty pattern matches everything. Throws `invalid_params` for one that leads out of its root.
    explicit Glob(std::string_view pattern);

    /// Every match is below this folder.
    [[nodiscard]] const std::string& folder() const { return folder_; }
    [[nodiscard]] bool matches(std::string_view path) const;

private:
    std::vector<std::string> names_;
    std::string folder_;
};

}  // namespace dh::archive
