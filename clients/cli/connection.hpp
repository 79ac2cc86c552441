#pragma once

#include <memory>
#include <optional>

#include "core/base/json_fwd.hpp"
#include "protocol/events.hpp"
#include "protocol/home.hpp"

namespace dh::cli {

/// A conversation with the daemon. Anything that breaks it throws `daemon_unreachable`.
class Connection {
public:
    explicit Connection(const protocol::DaemonRecord& daemon);
    Connection(Connection&& other) noexcept;
    Connection& operator=(Connection&& other) noexcept;
    ~Connection();

    /// Throws `RemoteError`. Events that arrive meanwhile wait for `next_event`.
    Json call(std::string_view method, const Json& params);

    /// Those that have arrived during calls.
    [[nodiscard]] std::vector<protocol::Event> take_events() { return std::exchange(early_events_, {}); }

    /// From now on the first Ctrl-C shows in `next_event`. A second ends the program as usual.
    void catch_interrupt();
    /// Waits for one. Nothing, once, after a Ctrl-C.
    [[nodiscard]] std::optional<protocol::Event> next_event();

private:
    class Transport;
    std::unique_ptr<Transport> transport_;
    std::vector<protocol::Event> early_events_;
    int last_id_ = 0;
};

}  // namespace dh::cli
