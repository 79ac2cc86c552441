#include "daemon/rpc/method.hpp"

#include "core/base/json.hpp"

/// Each is the function of that name in daemon/methods/<name>.cpp.
#define DH_METHODS(X)     \
    X(import_map)         \
    X(import_model)       \
    X(import_material)    \
    X(export_avatar)      \
    X(compile_model)      \
    X(convert_level)      \
    X(sample_create)      \
    X(list_games)         \
    X(list_maps)          \
    X(list_avatars)       \
    X(list_imports)       \
    X(list_files)         \
    X(files_which)        \
    X(files_read)         \
    X(files_extract)      \
    X(play_run)           \
    X(play_open)          \
    X(play_step)          \
    X(play_close)         \
    X(list_jobs)          \
    X(progress_get)       \
    X(progress_subscribe) \
    X(job_cancel)         \
    X(addon_install)      \
    X(addon_uninstall)    \
    X(addon_share)        \
    X(studio_open)        \
    X(daemon_doctor)      \
    X(daemon_status)      \
    X(daemon_shutdown)    \
    X(rpc_discover)

namespace dh::daemon {

namespace methods {
#define DH_DECLARE(name) Method name();
DH_METHODS(DH_DECLARE)
}  // namespace methods

std::span<const Method> all_methods() {
#define DH_DEFINE(name) methods::name(),
    static const std::array table{DH_METHODS(DH_DEFINE)};
    return table;
}

}  // namespace dh::daemon
