#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "core/base/json_fwd.hpp"
#include "daemon/jobs/subscriptions.hpp"
#include "daemon/service.hpp"

namespace dh::daemon {

/// Who is asking, and of whom.
struct Call {
    Service& service;
    Subscriptions& subscriptions;
};

/// Made by `method`, `query_method` or `job_method` (define_method.hpp).
struct Method {
    std::string_view name;
    /// Its OpenRPC entry.
    std::function<Json()> describe;
    /// Gives its result as JSON text.
    std::function<std::string(const Json& params, Call& call)> run;
    /// One that waits runs on a worker, and leaves the subscriptions alone. Any other runs on the event loop.
    bool waits = false;
};

[[nodiscard]] std::span<const Method> all_methods();

}  // namespace dh::daemon
