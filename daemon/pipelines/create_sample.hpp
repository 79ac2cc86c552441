#pragma once

#include "protocol/options/create_sample.hpp"
#include "protocol/results.hpp"

namespace dh::daemon::pipelines {

/// Writes `<out>/sample`.
[[nodiscard]] protocol::CreateSampleResult create_sample(const protocol::CreateSampleOptions& options,
                                                         Progress& progress);

}  // namespace dh::daemon::pipelines
