#pragma once

#include "protocol/options/import_map.hpp"
#include "protocol/results.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::ImportMapResult import_map(const protocol::ImportMapOptions& options, Progress& progress);

}  // namespace dh::daemon::pipelines
