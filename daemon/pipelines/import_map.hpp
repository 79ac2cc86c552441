#pragma once

#include "daemon/pipelines/warm.hpp"
#include "protocol/options/import_map.hpp"
#include "protocol/results.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::ImportMapResult import_map(const protocol::ImportMapOptions& options, WarmContent& warm,
                                                   Progress& progress);

}  // namespace dh::daemon::pipelines
