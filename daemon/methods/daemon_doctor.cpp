#include "daemon/pipelines/doctor.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method daemon_doctor() {
    return query_method("daemon.doctor", "Which games, tools and folders were found, and what to do about the rest.",
                        pipelines::diagnose);
}

}  // namespace dh::daemon::methods
