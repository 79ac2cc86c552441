#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace dh {

using Json = nlohmann::json;

/// The member of an object, in another letter case if need be, or null. Never throws.
[[nodiscard]] const Json& member(const Json& object, std::string_view key);
/// Empty for what is no string.
[[nodiscard]] std::string text_in(const Json& value);

}  // namespace dh
