#pragma once

#include "core/os/child.hpp"

namespace dh::os {

/// Runs a program whenever this user logs in; without a `command`, no longer. Gives where that is recorded.
std::string set_autostart(const std::string& name, const std::optional<Command>& command);

}  // namespace dh::os
