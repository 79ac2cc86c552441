#pragma once

#include <optional>

#include "core/archive/file_stack.hpp"

namespace dh::source {

/// Loose content, owned by the pallet `local.games.<folder>`.
[[nodiscard]] archive::Layer mount_content_folder(const Path& folder);

/// The game or addon whose `maps` folder holds `map`, if it has content of its own.
[[nodiscard]] std::optional<Path> content_folder_around(const Path& map);

}  // namespace dh::source
