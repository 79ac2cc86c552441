#pragma once

#include "core/base/warnings.hpp"
#include "protocol/home.hpp"
#include "protocol/options/settings.hpp"

namespace dh::daemon {

/// A request's settings over the daemon's own, over the config file's, which is read anew.
[[nodiscard]] protocol::Settings resolve_settings(const protocol::Settings& daemons,
                                                  const protocol::CallerContext& caller, Warnings& warnings);

/// With what a client left in the programs folder under that name.
[[nodiscard]] protocol::Settings with_programs(protocol::Settings daemons, const protocol::Home& home,
                                               const std::optional<std::string>& name);

}  // namespace dh::daemon
