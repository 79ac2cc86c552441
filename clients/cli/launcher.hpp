#pragma once

#include "clients/cli/connection.hpp"

namespace dh::cli {

/// What to do with a daemon of another build that has jobs. It is never stopped.
enum class BusyStranger : bool { refuse, talk_to };

/// Connects, after starting the daemon if none runs, or replacing an idle one of another build.
[[nodiscard]] Connection connect(const protocol::Home& home, BusyStranger busy);

/// Nothing when the daemon has gone since its record was read.
[[nodiscard]] std::optional<Connection> try_connect(const protocol::Home& home, const protocol::DaemonRecord& daemon);

void wait_for_exit(const protocol::Home& home, const protocol::DaemonRecord& daemon);

}  // namespace dh::cli
