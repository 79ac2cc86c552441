#pragma once

#include <optional>
#include <string_view>

#include "protocol/home.hpp"

namespace dh::daemon {

struct RequestHead {
    std::string_view host;
    std::optional<std::string_view> origin;
    std::string_view authorization;
    /// Of a WebSocket. A browser can send no other header with one.
    std::string_view protocols;

    /// The token or ticket that it brings, or empty.
    [[nodiscard]] std::string_view secret() const;
};

/// Why a request is not meant for this server, if it is not. `Host` keeps out a web page whose name was pointed at this
/// computer, and `Origin` every other page.
[[nodiscard]] std::optional<std::string_view> find_stranger(const RequestHead& request, int port);

}  // namespace dh::daemon
