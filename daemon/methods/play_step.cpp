#include "daemon/pipelines/play.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method play_step() {
    return query_method("play.step", "Say what the player does, let time pass, and hear what has changed.",
                        pipelines::step_play);
}

}  // namespace dh::daemon::methods
