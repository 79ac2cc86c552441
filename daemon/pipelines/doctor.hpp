#pragma once

#include "daemon/pipelines/warm.hpp"
#include "protocol/doctor.hpp"

namespace dh::daemon::pipelines {

/// Looks for what the jobs look for, in the way that they do.
[[nodiscard]] protocol::Diagnosis diagnose(const protocol::DoctorOptions& options, WarmState& warm, Progress& progress);

}  // namespace dh::daemon::pipelines
