#pragma once

#include <map>

#include "core/archive/blob.hpp"

namespace dh::archive {

/// The plain files of a tar, by their names without any leading `./`. Names of over 100 letters are cut there.
[[nodiscard]] std::map<std::string, Blob> read_tar(const Blob& tar);

}  // namespace dh::archive
