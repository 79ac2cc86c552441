#pragma once

#include <optional>
#include <string>

#include "core/base/text.hpp"
#include "protocol/options/field.hpp"

/// How a client finds the daemon.
namespace dh::protocol {

[[nodiscard]] std::string_view product_version();
/// Of the `dhd` beside the running program. It changes whenever that file does.
[[nodiscard]] std::string daemon_build();

/// `daemon.json`
struct DaemonRecord {
    int port = 0;
    std::int64_t pid = 0;
    std::string version;
    std::string build;
    std::string token;
};

constexpr auto fields(Of<DaemonRecord> /*tag*/) {
    using S = DaemonRecord;
    return std::tuple{Field{&S::port, {.name = "port", .use = Use::argument, .range = Range{1, 65535}}},
                      Field{&S::pid, {"pid"}}, Field{&S::version, {"version"}}, Field{&S::build, {"build"}},
                      Field{&S::token, {"token"}}};
}

/// The state folder of one daemon.
struct Home {
    Path folder;

    /// `DH_HOME`, or this user's usual place.
    [[nodiscard]] static Home from_environment();

    [[nodiscard]] Path record_file() const { return folder / "daemon.json"; }
    /// Held by the daemon for all its life.
    [[nodiscard]] Path instance_lock() const { return folder / "instance.lock"; }
    /// Held by the daemon only while `daemon.json` is its own and its port is open.
    [[nodiscard]] Path serving_lock() const { return folder / "daemon.lock"; }
    /// Held by the one client that is starting or replacing the daemon.
    [[nodiscard]] Path launch_lock() const { return folder / "launch.lock"; }
    [[nodiscard]] Path cache_folder() const { return folder / "cache"; }
    /// No request names a program to run. A client that has one to name leaves it here, where only the user can write.
    [[nodiscard]] Path programs_folder() const { return folder / "programs"; }
    [[nodiscard]] Path addons_file() const { return folder / "addons.json"; }
    /// A record of each avatar's last export.
    [[nodiscard]] Path exports_folder() const { return folder / "exports"; }
    [[nodiscard]] Path indices_folder() const { return folder / "indices"; }
    /// What Studio keeps for a while: dropped files and previews.
    [[nodiscard]] Path studio_folder() const { return folder / "studio"; }
    [[nodiscard]] Path wine_prefix() const;
    [[nodiscard]] Path log_file() const { return folder / "logs" / "dhd.log"; }

    /// What it is called among the programs that start at login.
    [[nodiscard]] std::string service_name() const;

    /// Nothing unless a daemon is serving, whatever a dead one left behind.
    [[nodiscard]] std::optional<DaemonRecord> live_record() const;
};

}  // namespace dh::protocol
