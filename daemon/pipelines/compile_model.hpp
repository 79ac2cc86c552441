#pragma once

#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/compile.hpp"

namespace dh::daemon::pipelines {

/// Writes `<out>/models/<$modelname>` and the files beside it.
[[nodiscard]] protocol::CompileModelResult compile_model(const protocol::CompileModelOptions& options, WarmState& warm,
                                                         Progress& progress);

}  // namespace dh::daemon::pipelines
