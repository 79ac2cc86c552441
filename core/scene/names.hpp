#pragma once

#include <map>
#include <string>
#include <string_view>

namespace dh::scene {

/// Names that differ and are valid UTF-8, for things whose own may be neither.
class UniqueNames {
public:
    [[nodiscard]] std::string add(std::string_view name);

private:
    /// How many candidates each has used up.
    std::map<std::string, std::size_t> attempts_;
};

}  // namespace dh::scene
