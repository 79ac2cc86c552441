#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>

namespace dh::daemon {

/// Takes as long wherever the first difference is.
[[nodiscard]] bool is_same_secret(std::string_view given, std::string_view secret);

/// Secrets that a page can trade for the token, each once, so that the token itself is in no link.
class Tickets {
public:
    using Clock = std::chrono::steady_clock;

    /// `grant` is what its bearer will be told.
    [[nodiscard]] std::string issue(std::string grant, Clock::time_point now = Clock::now());
    [[nodiscard]] std::optional<std::string> redeem(std::string_view secret, Clock::time_point now = Clock::now());

private:
    struct Ticket {
        std::string secret;
        std::string grant;
        Clock::time_point issued;
    };

    std::deque<Ticket> tickets_;
};

[[nodiscard]] std::string make_token();

}  // namespace dh::daemon
