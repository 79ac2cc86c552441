#include "daemon/rpc/define_method.hpp"
#include "protocol/daemon.hpp"

namespace dh::daemon::methods {

Method daemon_status() {
    return method<protocol::Nothing>(
        "daemon.status", "Which daemon this is, and how busy.", [](const auto& /*params*/, Call& call) {
            const auto& service = call.service;
            const auto load = service.jobs.load();
            const std::chrono::duration<double> uptime = std::chrono::steady_clock::now() - service.started;
            return protocol::DaemonStatus{.version = service.record.version,
                                          .build = service.record.build,
                                          .pid = service.record.pid,
                                          .port = service.record.port,
                                          .home = to_text(service.home.folder),
                                          .uptime_seconds = uptime.count(),
                                          .running_jobs = load.running,
                                          .queued_jobs = load.queued,
                                          .stopping = service.jobs.is_closed()};
        });
}

}  // namespace dh::daemon::methods
