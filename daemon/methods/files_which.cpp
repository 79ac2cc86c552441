#include "daemon/pipelines/files.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method files_which() {
    return query_method("files.which", "Every layer that holds a file, and the one that wins.", pipelines::which_file);
}

}  // namespace dh::daemon::methods
