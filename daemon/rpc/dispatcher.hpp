#pragma once

#include <optional>
#include <string>

#include "daemon/rpc/method.hpp"

/// JSON-RPC 2.0, knowing nothing of the transport.
namespace dh::daemon {

/// The reply to one message, which may be a batch. Notifications get none.
[[nodiscard]] std::optional<std::string> dispatch(std::string_view message, Call& call);

[[nodiscard]] std::string notification_text(const protocol::Event& event);

}  // namespace dh::daemon
