#include <netinet/in.h>
#include <systemd/sd-daemon.h>

#include "core/base/error.hpp"
#include "core/os/supervisor.hpp"

namespace dh::os::supervisor {

std::optional<int> take_listener() {
    const int count = sd_listen_fds(/*unset_environment=*/1);
    if (count <= 0) return std::nullopt;
    const sockaddr_in loopback{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (count > 1 ||
        sd_is_socket_sockaddr(SD_LISTEN_FDS_START, SOCK_STREAM, reinterpret_cast<const sockaddr*>(&loopback),
                              sizeof loopback, /*listening=*/1) <= 0)
        throw Error{Code::usage, "The socket unit must have one ListenStream, on 127.0.0.1, and Accept=no."};
    return SD_LISTEN_FDS_START;
}

std::optional<std::chrono::microseconds> heartbeat() {
    std::uint64_t patience = 0;
    if (sd_watchdog_enabled(0, &patience) <= 0) return std::nullopt;
    return std::chrono::microseconds{patience / 2};
}

void report_ready() {
    sd_notify(0, "READY=1");
}

void report_alive() {
    sd_notify(0, "WATCHDOG=1");
}

void report_stopping() {
    sd_notify(0, "STOPPING=1");
}

}  // namespace dh::os::supervisor
