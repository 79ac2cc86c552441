#include "daemon/pipelines/create_sample.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method sample_create() {
    return job_method("sample.create", "Write the sample game, to try things without installing one.",
                      &protocol::CreateSampleOptions::out, pipelines::create_sample);
}

}  // namespace dh::daemon::methods
