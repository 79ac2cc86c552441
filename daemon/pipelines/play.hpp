#pragma once

#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/play.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::PlayResult run_play(const protocol::RunPlayOptions& options, WarmState& warm,
                                            Progress& progress);
[[nodiscard]] protocol::PlayResult open_play(const protocol::OpenPlayOptions& options, WarmState& warm,
                                             Progress& progress);
[[nodiscard]] protocol::PlayResult step_play(const protocol::StepPlayOptions& options, WarmState& warm,
                                             Progress& progress);

}  // namespace dh::daemon::pipelines
