#include "daemon/pipelines/compile_model.hpp"

#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method compile_model() {
    return job_method("compile.model", "Compile a QC into a Source model.", &protocol::CompileModelOptions::path,
                      pipelines::compile_model);
}

}  // namespace dh::daemon::methods
