#pragma once

#include "core/archive/file_source.hpp"

/// People zip content as a game has it, in a folder of its own, or all side by side.
namespace dh::source {

/// Calls `visit` for each file of a download, but for the litter that macOS adds.
void list_download(const archive::FileSource& download, const archive::FileSource::Visit& visit);

/// The start of a path that stands for the game's folder: what is above `maps` for a map, `models` for a model, and so
/// on. Nothing for a file that is not in the folder of its kind.
[[nodiscard]] std::optional<std::string_view> root_above(std::string_view path);

/// The folder that all its content is in. Nothing where there are several, or content at the top.
[[nodiscard]] std::optional<std::string> wrapper_in(const archive::FileSource& download);

}  // namespace dh::source
