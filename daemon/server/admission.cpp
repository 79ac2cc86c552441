#include "daemon/server/admission.hpp"

#include <fmt/core.h>

namespace dh::daemon {

namespace {

bool is_this_server(std::string_view address, std::string_view scheme, int port) {
    return equals_ignoring_case(address, fmt::format("{}127.0.0.1:{}", scheme, port)) ||
           equals_ignoring_case(address, fmt::format("{}localhost:{}", scheme, port));
}

}  // namespace

std::string_view RequestHead::secret() const {
    constexpr std::string_view scheme = "Bearer ";
    if (equals_ignoring_case(authorization.substr(0, scheme.size()), scheme))
        return trim(authorization.substr(scheme.size()));
    const auto offered = split(protocols, ", ");
    return offered.size() == 2 && offered[0] == "bearer" ? offered[1] : "";
}

std::optional<std::string_view> find_stranger(const RequestHead& request, int port) {
    if (!is_this_server(request.host, "", port)) return "The Host is not this server.";
    if (request.origin && !is_this_server(*request.origin, "http://", port)) return "The Origin is not this server.";
    return std::nullopt;
}

}  // namespace dh::daemon
