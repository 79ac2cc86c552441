#pragma once

#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/avatars.hpp"

namespace dh::daemon::pipelines {

/// Writes `<hash>.gma`, unless it is there already.
[[nodiscard]] protocol::ExportAvatarResult export_avatar(const protocol::ExportAvatarOptions& options, WarmState& warm,
                                                         Progress& progress);

[[nodiscard]] protocol::AvatarList list_avatars(const protocol::CallerContext& caller, WarmState& warm,
                                                Progress& progress);

}  // namespace dh::daemon::pipelines
