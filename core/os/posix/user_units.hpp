#pragma once

#include "core/os/child.hpp"

/// Our pair of systemd user units, written out for one program and state folder.
namespace dh::os::user_units {

/// Gives the service's file, or nothing where systemd does not manage this user.
[[nodiscard]] std::optional<Path> enable(const std::string& name, const Command& command);
/// The same, or nothing where there was none.
std::optional<Path> disable(const std::string& name);
/// Does nothing unless they are enabled.
void start(const std::string& name);

}  // namespace dh::os::user_units
