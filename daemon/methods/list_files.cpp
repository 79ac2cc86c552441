#include "daemon/pipelines/files.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method list_files() {
    return query_method("list.files", "The files of a game or an archive.", pipelines::list_files);
}

}  // namespace dh::daemon::methods
