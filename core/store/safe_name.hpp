#pragma once

#include <string>
#include <string_view>

namespace dh::store {

/// A file name that every system takes. A name that is fine stays as it is; any other gains eight digits of its own
/// hash before its extension, so that different names stay different.
[[nodiscard]] std::string safe_name(std::string_view name);

/// `safe_name` of each part of a path with forward slashes. The result cannot leave the folder it is put under.
[[nodiscard]] std::string safe_path(std::string_view path);

/// A name as one part of a pallet's id: lower case and safe, with no dot or space.
[[nodiscard]] std::string id_segment(std::string_view name);

}  // namespace dh::store
