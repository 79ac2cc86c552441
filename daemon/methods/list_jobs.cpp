#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method list_jobs() {
    return method<protocol::Nothing>("list.jobs", "The unfinished jobs, and the latest that ended.",
                                     [](const auto& /*params*/, Call& call) {
                                         protocol::JobList list;
                                         for (const auto& job : call.service.jobs.after(0))
                                             list.jobs.push_back(job->info());
                                         return list;
                                     });
}

}  // namespace dh::daemon::methods
