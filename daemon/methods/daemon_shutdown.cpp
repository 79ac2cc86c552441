#include "daemon/rpc/define_method.hpp"
#include "protocol/daemon.hpp"

namespace dh::daemon::methods {

Method daemon_shutdown() {
    return method<protocol::ShutdownOptions>(
        "daemon.shutdown", "Cancel every job, and exit.", [](const auto& options, Call& call) {
            const auto unfinished = call.service.jobs.load().unfinished();
            if (options.if_idle && unfinished > 0) {
                throw Error{Code::daemon_busy, "The daemon has {}.", counted(unfinished, "unfinished job")};
            }
            call.service.jobs.close();
            return protocol::ShutdownResult{true, unfinished};
        });
}

}  // namespace dh::daemon::methods
