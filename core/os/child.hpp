#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/os/file.hpp"

namespace dh::os {

struct Command {
    Path program;
    std::vector<std::string> arguments;
    Path folder;
    /// Laid over our own. An empty value takes the variable away.
    std::map<std::string, std::string> environment;
    /// Text in its command line that no other program's has. Wine may move a process out of its group, and this finds
    /// it.
    std::string mark;
};

/// A program that ends, with all that it started, when this is destroyed or when we die.
class ChildProcess {
public:
    /// Throws `file_unreadable` when it cannot be started.
    explicit ChildProcess(const Command& command);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Some of what it has printed, on either stream. Empty if nothing comes in that time.
    [[nodiscard]] std::string read(std::chrono::milliseconds patience);
    /// A signal gives 128 and its number.
    [[nodiscard]] std::optional<int> exit_code();

private:
    Handle output_;
    /// A Job Object, or the pipe to a watchdog. Closing it ends them all.
    Handle lifeline_;
    std::intptr_t process_ = 0;
    [[maybe_unused]] std::intptr_t watchdog_ = 0;
    std::optional<int> exit_code_;
};

/// Whether a Windows program runs here without Wine.
#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

}  // namespace dh::os
