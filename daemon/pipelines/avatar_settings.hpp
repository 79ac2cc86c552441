#pragma once

#include "daemon/pipelines/avatar_library.hpp"

namespace dh::daemon::pipelines {

/// The defaults, under the workspace's, under its pallet's, under `flags`.
[[nodiscard]] protocol::PlayermodelSettings settings_for(const AvatarSource& source,
                                                         const protocol::PlayermodelLayer& flags,
                                                         const protocol::CallerContext& caller, AvatarLibrary& library,
                                                         Warnings& warnings);

}  // namespace dh::daemon::pipelines
