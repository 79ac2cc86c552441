#include "daemon/pipelines/play.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method play_run() {
    return job_method<protocol::RunPlayOptions>("play.run", "Play a map file through a script, with nobody watching.",
                                                &protocol::RunPlayOptions::map, pipelines::run_play);
}

}  // namespace dh::daemon::methods
