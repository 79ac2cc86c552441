#include "daemon/pipelines/play.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method play_open() {
    return query_method("play.open", "Start to play a map file, a step at a time.", pipelines::open_play);
}

}  // namespace dh::daemon::methods
