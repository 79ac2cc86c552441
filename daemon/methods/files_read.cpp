#include "daemon/pipelines/files.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method files_read() {
    return query_method("files.read", "A file's content, a piece at a time.", pipelines::read_file);
}

}  // namespace dh::daemon::methods
