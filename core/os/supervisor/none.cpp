#include "core/os/supervisor.hpp"

namespace dh::os::supervisor {

std::optional<int> take_listener() {
    return std::nullopt;
}

std::optional<std::chrono::microseconds> heartbeat() {
    return std::nullopt;
}

void report_ready() {}
void report_alive() {}
void report_stopping() {}

}  // namespace dh::os::supervisor
