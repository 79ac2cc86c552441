#pragma once

#include <map>
#include <string>
#include <string_view>

namespace dh::scene {

/// `name`, then `name_2`, `name_3` and so on: what something is called when another has its name.
[[nodiscard]] std::string candidate_name(const std::string& name, std::size_t attempt);

/// Names that differ and are valid UTF-8, for things whose own may be neither.
class UniqueNames {
public:
    [[nodiscard]] std::string add(std::string_view name);

private:
    /// How many candidates each has used up.
    std::map<std::string, std::size_t> attempts_;
};

}  // namespace dh::scene
