#pragma once

#include <optional>
#include <string_view>

#include "protocol/home.hpp"

namespace dh::daemon {

struct RequestHead {
    std::string_view target;
    std::string_view host;
    std::optional<std::string_view> origin;
    std::string_view authorization;
};

struct Refusal {
    unsigned status = 0;
    std::string_view reason;
};

/// Why a request may not become a session, if there is a reason. `Host` keeps out a web page whose name was pointed at
/// this computer, `Origin` every other page, and the token every other user.
[[nodiscard]] std::optional<Refusal> find_refusal(const RequestHead& request, const protocol::DaemonRecord& daemon);

}  // namespace dh::daemon
