#include "daemon/pipelines/share_avatar.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method addon_share() {
    return query_method("addon.share", "Let the addon see an avatar, or stop it.", pipelines::share_avatar);
}

}  // namespace dh::daemon::methods
