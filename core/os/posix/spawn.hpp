#pragma once

#include <sys/types.h>

#include <span>

#include "core/base/error.hpp"
#include "core/os/file.hpp"

namespace dh::os {

struct Spawning {
    Path folder = "/";
    /// Descriptors. -1 is the null device.
    int input = -1;
    int output = -1;
    /// The process group that it joins, or 0 for a new one. Without any it gets a session of its own.
    std::optional<pid_t> group;
    Code failure = Code::file_unreadable;
};

/// It inherits no other descriptor, and no signal's state.
[[nodiscard]] pid_t spawn(const Path& program, std::span<const std::string> arguments,
                          std::span<const std::string> environment, const Spawning& how);

/// Each of ours, as `name=value`.
[[nodiscard]] std::vector<std::string> whole_environment();

}  // namespace dh::os
