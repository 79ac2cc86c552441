#include "protocol/daemon.hpp"

#include "clients/cli/command.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

void status(Invocation& invocation) {
    const auto json = invocation.ask("daemon.status", BusyStranger::talk_to);
    const auto daemon = protocol::from_json<protocol::DaemonStatus>(json);
    invocation.console.result(json);
    invocation.console.say_table({
        {"Daemon:", fmt::format("dhd {}{}, process {}, up {:.0f} s", daemon.version,
                                daemon.build == protocol::daemon_build() ? "" : " of another build", daemon.pid,
                                daemon.uptime_seconds)},
        {"Address:", fmt::format("ws://127.0.0.1:{}/rpc", daemon.port)},
        {"Home:", daemon.home},
        {"Jobs:", fmt::format("{} running, {} queued", daemon.running_jobs, daemon.queued_jobs)},
    });
}

protocol::ShutdownResult shut_down(const Invocation& invocation) {
    const auto daemon = invocation.home.live_record();
    auto connection = daemon ? try_connect(invocation.home, *daemon) : std::nullopt;
    if (!daemon || !connection) return {};
    const auto result =
        protocol::from_json<protocol::ShutdownResult>(connection->call("daemon.shutdown", invocation.params));
    connection.reset();
    wait_for_exit(invocation.home, *daemon);
    return result;
}

void stop(Invocation& invocation) {
    const auto result = shut_down(invocation);
    invocation.console.result(protocol::to_json(result));
    const auto canceled = result.canceled_jobs > 0 ? ", and canceled " + counted(result.canceled_jobs, "job") : "";
    invocation.console.say(result.stopped ? fmt::format("Stopped the daemon{}.", canceled) : "No daemon is running.");
}

}  // namespace

std::vector<Command> daemon_commands() {
    return {
        {.words = "status",
         .summary = "Show the daemon, starting it if none runs.",
         .examples = {"dh status --json"},
         .run = status},
        {.words = "stop",
         .summary = "Cancel every job and stop the daemon.",
         .examples = {"dh stop", "dh stop --if-idle"},
         .parameters = protocol::parameters_of<protocol::ShutdownOptions>,
         .run = stop},
    };
}

}  // namespace dh::cli
