#include "daemon/pipelines/import_content.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method import_material() {
    return job_method("import.material", "Import Source materials into pallets, or each as a GLB.",
                      &protocol::ImportContentOptions::path, pipelines::import_material);
}

}  // namespace dh::daemon::methods
