#pragma once

#include "daemon/pipelines/warm.hpp"
#include "protocol/options/create_sample.hpp"
#include "protocol/results.hpp"

namespace dh::daemon::pipelines {

/// Writes `<out>/sample`.
[[nodiscard]] protocol::CreateSampleResult create_sample(const protocol::CreateSampleOptions& options, WarmState& warm,
                                                         Progress& progress);

}  // namespace dh::daemon::pipelines
