#include "daemon/pipelines/addon.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method addon_uninstall() {
    return then_follow_register(
        query_method("addon.uninstall", "Take the addon out of a game.", pipelines::uninstall_addon));
}

}  // namespace dh::daemon::methods
