#pragma once

#include "daemon/pipelines/warm.hpp"
#include "protocol/imports.hpp"
#include "protocol/options/import.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::ImportList list_imports(const protocol::ListImportsOptions& options, WarmState& warm,
                                                Progress& progress);

}  // namespace dh::daemon::pipelines
