#pragma once

#include "core/os/child.hpp"

namespace dh::os {

/// Runs the daemon whenever this user logs in; without a `command`, no longer. Gives where that is recorded.
/// Where nothing supervises it, it also gets `--detach`.
std::string set_autostart(const std::string& name, const std::optional<Command>& command);

/// Has systemd start it, if it was put in charge, and waits until it serves.
void start_supervised(const std::string& name);

}  // namespace dh::os
