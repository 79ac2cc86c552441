#include "core/os/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "core/os/native.hpp"
#include "core/os/posix/descriptor.hpp"
#include "core/os/posix/spawn.hpp"

namespace dh::os {

namespace {

/// It leads the child's process group, and waits for a pipe that only we hold, which closes however we end.
constexpr auto watchdog_script = R"(read -r _
[ -z "$MARK" ] || for file in $(printf %s "$MARK" | grep -lsFf - /proc/[0-9]*/cmdline); do
    file=${file#/proc/}
    kill -KILL "${file%/*}"
done
kill -KILL 0)";

/// Its reading end, and its writing end.
std::pair<Handle, Handle> make_pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        throw Error{Code::limit_exceeded, "Could not make a pipe: {}.", native::last_error()};
    return {Handle{ends[0]}, Handle{ends[1]}};
}

void reap(std::intptr_t process) {
    while (::waitpid(static_cast<pid_t>(process), nullptr, 0) < 0 && errno == EINTR) {
    }
}

}  // namespace

ChildProcess::ChildProcess(const Command& command) {
    auto environment = whole_environment();
    for (const auto& [name, value] : command.environment) {
        std::erase_if(environment, [start = name + '='](const std::string& one) { return one.starts_with(start); });
        if (!value.empty()) environment.push_back(fmt::format("{}={}", name, value));
    }
    Handle watched;
    Handle printed;
    std::tie(watched, lifeline_) = make_pipe();
    std::tie(output_, printed) = make_pipe();
    watchdog_ = spawn("/bin/sh", std::array<std::string, 2>{"-c", watchdog_script},
                      std::array<std::string, 2>{"PATH=/usr/bin:/bin", "MARK=" + command.mark},
                      {.input = descriptor(watched), .group = 0});
    try {
        process_ =
            spawn(command.program, command.arguments, environment,
                  {.folder = command.folder, .output = descriptor(printed), .group = static_cast<pid_t>(watchdog_)});
    } catch (const Error&) {
        lifeline_ = Handle{};
        reap(watchdog_);
        throw;
    }
}

ChildProcess::~ChildProcess() {
    lifeline_ = Handle{};
    reap(watchdog_);
    if (exit_code_) return;
    ::kill(static_cast<pid_t>(process_), SIGKILL);
    reap(process_);
}

std::string ChildProcess::read(std::chrono::milliseconds patience) {
    pollfd waited{descriptor(output_), POLLIN, 0};
    if (::poll(&waited, 1, static_cast<int>(patience.count())) <= 0) return {};
    std::string text(1 << 16, '\0');
    text.resize(std::max<ssize_t>(::read(descriptor(output_), text.data(), text.size()), 0));
    // A closed pipe is always ready.
    if (text.empty() && patience.count() > 0) std::this_thread::sleep_for(std::chrono::milliseconds{1});
    return text;
}

std::optional<int> ChildProcess::exit_code() {
    if (int status = 0; !exit_code_ && ::waitpid(static_cast<pid_t>(process_), &status, WNOHANG) > 0)
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return exit_code_;
}

}  // namespace dh::os
