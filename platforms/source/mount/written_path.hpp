#pragma once

#include <optional>

#include "core/base/text.hpp"
#include "core/base/warnings.hpp"

namespace dh::source {

/// What a path in one of a game's or Steam's files names, if it exists: absolute or from `base`, with either slash, in
/// any letter case. A network share is refused, with a warning, before anything asks it for a file.
[[nodiscard]] std::optional<Path> find_written_path(const Path& base, std::string_view written, Warnings& warnings);

}  // namespace dh::source
