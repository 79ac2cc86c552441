#pragma once

#include "platforms/source/mount/mounter.hpp"

namespace dh::source {

/// The files that the warnings say are in no layer.
[[nodiscard]] std::vector<std::string> missing_paths(const Warnings& warnings);

/// One sentence on what is missing and where to get it, or nothing. `likely_game` is a map's, or null.
[[nodiscard]] std::optional<std::string> describe_missing(const Warnings& warnings,
                                                          const std::vector<Supplier>& suppliers,
                                                          const KnownGame* likely_game);

}  // namespace dh::source
