#pragma once

#include "core/base/warnings.hpp"
#include "protocol/options/settings.hpp"

namespace dh::daemon {

/// A request's settings over the daemon's own, over the config file's, which is read anew.
[[nodiscard]] protocol::Settings resolve_settings(const protocol::Settings& daemons,
                                                  const protocol::CallerContext& caller, Warnings& warnings);

}  // namespace dh::daemon
