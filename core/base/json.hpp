#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

#include "core/base/bytes.hpp"
#include "core/base/json_fwd.hpp"

namespace dh {

/// Strings that are not UTF-8 are repaired, never refused.
[[nodiscard]] std::string compact_json(const Json& json);
/// Indented, with a final newline.
[[nodiscard]] std::string pretty_json(const Json& json);

/// Without the library's own prefix.
[[nodiscard]] std::string_view reason_of(const Json::exception& exception);

/// A float as the double with the same few digits: 0.3 and not 0.30000001192092896.
[[nodiscard]] double short_number(float number);

enum class JsonDialect : bool {
    strict,
    /// With comments and trailing commas, for files that people edit. One with nothing else is an empty object.
    jsonc,
};

/// Throws `file_damaged`, naming `what` and the place. Nesting is bounded, since values are copied recursively.
[[nodiscard]] Json parse_json(std::string_view text, std::string_view what, JsonDialect dialect = JsonDialect::strict);

}  // namespace dh
