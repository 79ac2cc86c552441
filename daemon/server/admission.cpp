#include "daemon/server/admission.hpp"

#include <fmt/core.h>

namespace dh::daemon {

namespace {

bool is_this_server(std::string_view address, std::string_view scheme, int port) {
    return equals_ignoring_case(address, fmt::format("{}127.0.0.1:{}", scheme, port)) ||
           equals_ignoring_case(address, fmt::format("{}localhost:{}", scheme, port));
}

/// Takes as long wherever the first difference is.
bool is_same_secret(std::string_view given, std::string_view secret) {
    if (given.size() != secret.size()) return false;
    unsigned difference = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) difference |= static_cast<unsigned char>(given[i] ^ secret[i]);
    return difference == 0;
}

bool has_token(std::string_view authorization, std::string_view token) {
    constexpr std::string_view scheme = "Bearer ";
    return equals_ignoring_case(authorization.substr(0, scheme.size()), scheme) &&
           is_same_secret(trim(authorization.substr(scheme.size())), token);
}

}  // namespace

std::optional<Refusal> find_refusal(const RequestHead& request, const protocol::DaemonRecord& daemon) {
    if (!is_this_server(request.host, "", daemon.port)) return Refusal{403, "The Host is not this server."};
    if (request.origin && !is_this_server(*request.origin, "http://", daemon.port)) {
        return Refusal{403, "The Origin is not this server."};
    }
    if (!has_token(request.authorization, daemon.token))
        return Refusal{401, "Send daemon.json's token as Authorization: Bearer."};
    if (request.target != "/rpc") return Refusal{404, "The only path is /rpc."};
    return std::nullopt;
}

}  // namespace dh::daemon
