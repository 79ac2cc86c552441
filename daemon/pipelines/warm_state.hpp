#pragma once

#include "core/os/tool_pool.hpp"
#include "core/store/cache.hpp"
#include "daemon/pipelines/play_sessions.hpp"
#include "daemon/pipelines/warm.hpp"
#include "platforms/source/mount/warm_content.hpp"
#include "protocol/home.hpp"

namespace dh::daemon {

/// All that one job leaves for the next.
struct WarmState {
    source::WarmContent content;
    store::Cache cache;
    PlaySessions sessions;
    os::ToolPool tools;
    protocol::Home home;
    /// Held while the register of addons is changed.
    std::mutex register_mutex;
};

}  // namespace dh::daemon
