#include "daemon/pipelines/addon.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method addon_install() {
    return then_follow_register(query_method("addon.install",
                                             "Put the addon into Garry's Mod, or update it, and relay its mailbox.",
                                             pipelines::install_addon));
}

}  // namespace dh::daemon::methods
