#pragma once

#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/avatars.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::AvatarList list_avatars(const protocol::CallerContext& caller, WarmState& warm,
                                                Progress& progress);

}  // namespace dh::daemon::pipelines
