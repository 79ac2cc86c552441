#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "daemon/log.hpp"
#include "protocol/home.hpp"

namespace dh::daemon {

/// Keeps a `dh addon relay` running for each game that has the addon. Safe from any thread.
class Relays {
public:
    /// Starts and stops them by what the register says now. Call it once the daemon can be reached.
    void follow_register(const protocol::Home& home, const Log& log);
    void stop();
    [[nodiscard]] bool empty() const { return count_ == 0; }

private:
    std::mutex mutex_;
    /// By their game's folder and its settings.
    std::map<std::string, std::jthread> keepers_;
    std::atomic<std::size_t> count_ = 0;
};

}  // namespace dh::daemon
