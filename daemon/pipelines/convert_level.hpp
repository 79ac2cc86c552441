#pragma once

#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/convert.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::ConvertResult convert_level(const protocol::ConvertOptions& options, WarmState& warm,
                                                    Progress& progress);

}  // namespace dh::daemon::pipelines
