#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method progress_get() {
    return method<protocol::ProgressQuery>(
        "progress.get", "A job's state, and its events so far.", [](const auto& query, Call& call) {
            const auto job = call.service.jobs.get(query.job);
            // The state first: one that has ended then comes with its final event.
            auto info = job->info();
            return protocol::JobProgress{std::move(info), job->events_after(query.after)};
        });
}

}  // namespace dh::daemon::methods
