#pragma once

#include <chrono>
#include <optional>

#include "daemon/instance.hpp"
#include "daemon/service.hpp"

namespace dh::daemon {

/// Opens a loopback port, announces it, and talks to clients on this thread. Returns after a shutdown request, a
/// signal, or `idle_limit` with neither a client nor a job, once every job has ended.
void serve(Service& service, Instance& instance, std::optional<std::chrono::milliseconds> idle_limit);

}  // namespace dh::daemon
