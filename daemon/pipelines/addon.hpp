#pragma once

#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/addon.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::AddonResult install_addon(const protocol::AddonOptions& options, WarmState& warm,
                                                  Progress& progress);
[[nodiscard]] protocol::AddonResult uninstall_addon(const protocol::AddonOptions& options, WarmState& warm,
                                                    Progress& progress);

}  // namespace dh::daemon::pipelines
