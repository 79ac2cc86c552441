#pragma once

#include <string>

#include "protocol/options/field.hpp"

/// The parameters and results of the methods about the daemon itself.
namespace dh::protocol {

struct DaemonStatus {
    std::string version;
    std::string build;
    std::int64_t pid = 0;
    int port = 0;
    std::string home;
    double uptime_seconds = 0;
    std::size_t running_jobs = 0;
    std::size_t queued_jobs = 0;
    bool stopping = false;
};

constexpr auto fields(Of<DaemonStatus> /*tag*/) {
    using S = DaemonStatus;
    return std::tuple{
        Field{&S::version, {"version"}},
        Field{&S::build, {"build", "Differs for every dhd program file."}},
        Field{&S::pid, {"pid"}},
        Field{&S::port, {"port"}},
        Field{&S::home, {"home", "The state folder."}},
        Field{&S::uptime_seconds, {"uptimeSeconds"}},
        Field{&S::running_jobs, {"runningJobs"}},
        Field{&S::queued_jobs, {"queuedJobs"}},
        Field{&S::stopping, {"stopping", "It has canceled its jobs, and takes no more."}},
    };
}

struct ShutdownOptions {
    bool if_idle = false;
};

constexpr auto fields(Of<ShutdownOptions> /*tag*/) {
    return std::tuple{
        Field{&ShutdownOptions::if_idle, {"ifIdle", "Fail, and cancel nothing, when a job is unfinished."}}};
}

struct ShutdownResult {
    bool stopped = false;
    std::size_t canceled_jobs = 0;
};

constexpr auto fields(Of<ShutdownResult> /*tag*/) {
    return std::tuple{Field{&ShutdownResult::stopped, {"stopped"}},
                      Field{&ShutdownResult::canceled_jobs, {"canceledJobs"}}};
}

}  // namespace dh::protocol
