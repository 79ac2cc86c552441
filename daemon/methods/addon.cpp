#include "daemon/pipelines/addon.hpp"

#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

namespace {

Method then_relays(Method defined) {
    defined.run = [run = defined.run](const Json& params, Call& call) {
        auto result = run(params, call);
        call.service.relays.follow_register(call.service.home, call.service.log);
        return result;
    };
    return defined;
}

}  // namespace

Method addon_install() {
    return then_relays(query_method("addon.install",
                                    "Put the addon into Garry's Mod, or update it, and relay its mailbox.",
                                    pipelines::install_addon));
}

Method addon_uninstall() {
    return then_relays(query_method("addon.uninstall", "Take the addon out of a game.", pipelines::uninstall_addon));
}

Method addon_share() {
    return query_method("addon.share", "Let the addon see an avatar, or stop it.", pipelines::share_avatar);
}

}  // namespace dh::daemon::methods
