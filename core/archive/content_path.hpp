#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dh::archive {

/// The one spelling by which content is looked up: lower case, single forward slashes, no `.` or `..`. Nothing for
/// a path that is empty or leaves its root.
[[nodiscard]] std::optional<std::string> content_path(std::string_view reference);

/// The same, appended to `out`, which is left as it was when the answer is no.
bool append_content_path(std::string& out, std::string_view reference);

}  // namespace dh::archive
