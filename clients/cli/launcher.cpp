#include "clients/cli/launcher.hpp"

#include <thread>

#include "clients/cli/remote_error.hpp"
#include "core/base/json.hpp"
#include "core/os/autostart.hpp"
#include "core/os/lock.hpp"
#include "core/os/process.hpp"

namespace dh::cli {

namespace {

using namespace std::chrono_literals;

constexpr auto patience = 30s;
constexpr auto idle_exit_seconds = "1800";

/// Calls `attempt` until it gives something. `waiting_for` finishes the error's sentence.
template <class Attempt>
auto poll(const protocol::Home& home, std::string_view waiting_for, Attempt attempt) {
    const auto start = std::chrono::steady_clock::now();
    while (true) {
        if (auto result = attempt()) return std::move(*result);
        const auto waited = std::chrono::steady_clock::now() - start;
        if (waited > patience) {
            throw Error{Code::daemon_unreachable, "Gave up waiting for {}; its log is {}.", waiting_for,
                        to_text(home.log_file())};
        }
        std::this_thread::sleep_for(waited < 50ms ? 250us : 10'000us);
    }
}

bool is_our_build(const protocol::DaemonRecord& daemon) {
    return daemon.version == protocol::product_version() && daemon.build == protocol::daemon_build();
}

protocol::DaemonRecord start_daemon(const protocol::Home& home) {
    // Our DH_* settings travel with each request, and must not stick to a daemon that others will use.
    const os::DetachedProcess daemon{
        os::sibling_program("dhd"), {"--home", to_text(home.folder), "--idle-exit", idle_exit_seconds}, "DH_"};
    return poll(home, "the daemon to start", [&] {
        const bool has_exited = daemon.has_exited();
        auto record = home.live_record();
        if (record || !has_exited) return record;
        throw Error{Code::daemon_unreachable,
                    "The daemon exited as it started; run dhd by hand to see why, or read {}.",
                    to_text(home.log_file())};
    });
}

/// False when it has jobs and may be talked to all the same.
bool retire(Connection& connection, const protocol::DaemonRecord& daemon, BusyStranger busy) {
    try {
        connection.call("daemon.shutdown", {{"ifIdle", true}});
        return true;
    } catch (const RemoteError& error) {
        if (!error.is(Code::daemon_busy)) throw;
        if (busy == BusyStranger::talk_to) return false;
        throw Error{Code::daemon_busy,
                    "A daemon of another build ({}, process {}) is still running jobs; wait for them, or end them with "
                    "dh stop.",
                    daemon.version, daemon.pid};
    }
}

/// One try, under the launch lock.
std::optional<Connection> launch(const protocol::Home& home, BusyStranger busy) {
    if (!home.live_record()) os::start_supervised(home.service_name());
    if (const auto running = home.live_record()) {
        auto connection = try_connect(home, *running);
        if (!connection || is_our_build(*running) || !retire(*connection, *running, busy)) return connection;
        connection.reset();
        wait_for_exit(home, *running);
    }
    return try_connect(home, start_daemon(home));
}

}  // namespace

Connection connect(const protocol::Home& home, BusyStranger busy) {
    return poll(home, "another dh to start the daemon", [&]() -> std::optional<Connection> {
        if (const auto running = home.live_record(); running && is_our_build(*running))
            return try_connect(home, *running);
        os::create_folders(home.folder, os::Access::owner_only);
        const auto lock = os::FileLock::try_acquire(home.launch_lock(), os::FileLock::Afterwards::keep_file);
        return lock ? launch(home, busy) : std::nullopt;
    });
}

std::optional<Connection> try_connect(const protocol::Home& home, const protocol::DaemonRecord& daemon) {
    try {
        return Connection{daemon};
    } catch (const Error& error) {
        const auto now = home.live_record();
        if (!now || now->token != daemon.token) return std::nullopt;
        throw Error{Code::daemon_unreachable, "The daemon (process {}) does not answer. {}", daemon.pid, error.what()};
    }
}

void wait_for_exit(const protocol::Home& home, const protocol::DaemonRecord& daemon) {
    poll(home, "the daemon to stop", [&] {
        const auto serving = home.live_record();
        const bool is_gone = serving ? serving->token != daemon.token : !os::FileLock::is_held(home.instance_lock());
        return is_gone ? std::optional{true} : std::nullopt;
    });
}

}  // namespace dh::cli
