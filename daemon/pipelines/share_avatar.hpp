#pragma once

#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/addon.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::ShareResult share_avatar(const protocol::ShareOptions& options, WarmState& warm,
                                                 Progress& progress);

}  // namespace dh::daemon::pipelines
