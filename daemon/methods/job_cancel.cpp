#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method job_cancel() {
    return method<protocol::JobRef>("job.cancel", "Ask a job to stop. Its final event says whether it did.",
                                    [](const auto& target, Call& call) {
                                        const auto job = call.service.jobs.get(target.job);
                                        call.service.jobs.cancel(target.job);
                                        return job->info();
                                    });
}

}  // namespace dh::daemon::methods
