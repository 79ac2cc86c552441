#pragma once

#include "daemon/pipelines/warm.hpp"
#include "protocol/options/import.hpp"
#include "protocol/results.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::ImportMapResult import_map(const protocol::ImportMapOptions& options, WarmState& warm,
                                                   Progress& progress);

}  // namespace dh::daemon::pipelines
