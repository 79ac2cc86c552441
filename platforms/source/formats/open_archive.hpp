#pragma once

#include <memory>

#include "core/archive/archive.hpp"

namespace dh::source {

/// Whether a file is, by its content, a VPK, an addon or a zip.
[[nodiscard]] bool is_archive(const archive::Blob& file);
/// One of these opens as its pakfile.
[[nodiscard]] bool is_map(const archive::Blob& file);

/// One of those, or a map's pakfile. Throws for anything else, with what it looks like. Runs no parallel loop.
[[nodiscard]] std::shared_ptr<const archive::Archive> open_archive(const Path& path, const std::stop_token& stop);

}  // namespace dh::source
