#include "daemon/pipelines/warm_state.hpp"
#include "daemon/rpc/define_method.hpp"
#include "protocol/options/play.hpp"

namespace dh::daemon::methods {

Method play_close() {
    return method<protocol::PlaySession>("play.close", "End a play session.", [](const auto& target, Call& call) {
        call.service.warm.sessions.close(target.session);
        return protocol::Nothing{};
    });
}

}  // namespace dh::daemon::methods
