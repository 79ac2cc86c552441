#include "daemon/pipelines/import_content.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method import_model() {
    return job_method("import.model", "Import Source models into pallets, or each as a GLB.",
                      &protocol::ImportContentOptions::path, pipelines::import_model);
}

}  // namespace dh::daemon::methods
