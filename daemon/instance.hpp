#pragma once

#include <optional>

#include "core/os/lock.hpp"
#include "protocol/home.hpp"

namespace dh::daemon {

/// Being the one daemon of a state folder.
class Instance {
public:
    /// Throws `daemon_busy` when another is serving, and waits for one that is on its way out.
    explicit Instance(protocol::Home home);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance() { withdraw(); }

    /// Tells clients where to connect. Call it once the port is open.
    void announce(const protocol::DaemonRecord& record);
    /// Call it before the port is closed, so that no client takes its token to whoever has the port next.
    void withdraw();

private:
    protocol::Home home_;
    os::FileLock instance_lock_;
    std::optional<os::FileLock> serving_lock_;
};

}  // namespace dh::daemon
