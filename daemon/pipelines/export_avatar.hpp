#pragma once

#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/avatars.hpp"

namespace dh::daemon::pipelines {

/// Writes `<hash>.gma` or the one that is named, unless it is there already.
[[nodiscard]] protocol::ExportAvatarResult export_avatar(const protocol::ExportAvatarOptions& options, WarmState& warm,
                                                         Progress& progress);

}  // namespace dh::daemon::pipelines
