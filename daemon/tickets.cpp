#include "daemon/tickets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/os/process.hpp"

namespace dh::daemon {

bool is_same_secret(std::string_view given, std::string_view secret) {
    if (given.size() != secret.size()) return false;
    unsigned difference = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) difference |= static_cast<unsigned char>(given[i] ^ secret[i]);
    return difference == 0;
}

std::string make_token() {
    std::string token;
    for (const auto byte : os::random_bytes(32)) token += fmt::format("{:02x}", byte);
    return token;
}

std::string Tickets::issue(std::string grant, Clock::time_point now) {
    constexpr std::size_t most = 64;
    if (tickets_.size() == most) tickets_.pop_front();
    return tickets_.emplace_back(Ticket{make_token(), std::move(grant), now}).secret;
}

std::optional<std::string> Tickets::redeem(std::string_view secret, Clock::time_point now) {
    std::erase_if(tickets_, [&](const Ticket& ticket) { return now - ticket.issued > std::chrono::minutes{30}; });
    const auto found =
        std::ranges::find_if(tickets_, [&](const Ticket& ticket) { return is_same_secret(secret, ticket.secret); });
    if (found == tickets_.end()) return std::nullopt;
    auto grant = std::move(found->grant);
    tickets_.erase(found);
    return grant;
}

}  // namespace dh::daemon
