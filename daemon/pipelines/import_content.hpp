#pragma once

#include "daemon/pipelines/warm.hpp"
#include "protocol/imports.hpp"
#include "protocol/options/import.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::ImportContentResult import_model(const protocol::ImportContentOptions& options, WarmState& warm,
                                                         Progress& progress);
[[nodiscard]] protocol::ImportContentResult import_material(const protocol::ImportContentOptions& options,
                                                            WarmState& warm, Progress& progress);

}  // namespace dh::daemon::pipelines
