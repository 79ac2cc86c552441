#pragma once

#include <chrono>

#include "daemon/jobs/job_queue.hpp"
#include "daemon/pipelines/warm.hpp"
#include "daemon/relays.hpp"
#include "daemon/tickets.hpp"
#include "protocol/home.hpp"
#include "protocol/options/settings.hpp"

namespace dh::daemon {

/// What methods share. Only the event loop changes it, but for what guards itself.
struct Service {
    protocol::Home home;
    /// From the environment of a daemon that was started by hand.
    protocol::Settings settings;
    Log log;
    WarmState& warm;
    JobQueue jobs;
    /// Stops the requests that are no jobs.
    std::stop_source stopping;

    protocol::DaemonRecord record;
    Tickets tickets;
    Relays relays;
    std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
};

}  // namespace dh::daemon
