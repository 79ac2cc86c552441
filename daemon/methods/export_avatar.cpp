#include "daemon/pipelines/export_avatar.hpp"

#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method export_avatar() {
    return job_method("export.avatar", "Turn an avatar into a Garry's Mod playermodel.",
                      &protocol::ExportAvatarOptions::avatar, pipelines::export_avatar);
}

}  // namespace dh::daemon::methods
