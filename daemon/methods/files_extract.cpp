#include "daemon/pipelines/files.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method files_extract() {
    return job_method("files.extract", "Copy files out of a game or an archive.", &protocol::ExtractFilesOptions::out,
                      pipelines::extract_files);
}

}  // namespace dh::daemon::methods
