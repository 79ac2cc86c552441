#pragma once

#include "core/os/tool_pool.hpp"
#include "daemon/pipelines/avatar_library.hpp"

namespace dh::daemon::pipelines {

struct AvatarRequest {
    const AvatarSource& source;
    const protocol::Settings& settings;
    /// An absolute path. These two are empty where the user gave none.
    std::string rig;
    std::string pick;
};

/// From any of its formats, with its rig and its expressions recognised. Throws `avatar_unreadable` for a file that is
/// not what it should be.
[[nodiscard]] avatar::Avatar load_avatar(const AvatarRequest& request, AvatarLibrary& library, store::Inputs& inputs,
                                         WarmState& warm, Progress& progress);

}  // namespace dh::daemon::pipelines
