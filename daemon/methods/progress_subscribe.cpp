#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method progress_subscribe() {
    const auto subscribe = [](const protocol::Subscription& wanted, Call& call) {
        if (wanted.all == wanted.job.has_value()) throw Error{Code::invalid_params, "Give either job, or all as true."};
        if (!wanted.job) return protocol::JobList{call.subscriptions.follow_all()};
        const auto job = call.service.jobs.get(*wanted.job);
        call.subscriptions.follow(job, wanted.after);
        return protocol::JobList{{job->info()}};
    };
    return method<protocol::Subscription>(
        "progress.subscribe", "Have events sent as progress.event notifications, past ones first.", subscribe);
}

}  // namespace dh::daemon::methods
