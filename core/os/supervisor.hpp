#pragma once

#include <chrono>
#include <optional>

/// What passes between the daemon and systemd. Without it, there is nothing to take and nobody to tell.
namespace dh::os::supervisor {

/// The socket that we were started for. Throws unless it listens on 127.0.0.1 alone.
[[nodiscard]] std::optional<int> take_listener();

/// How often to `report_alive`.
[[nodiscard]] std::optional<std::chrono::microseconds> heartbeat();

void report_ready();
void report_alive();
void report_stopping();

}  // namespace dh::os::supervisor
