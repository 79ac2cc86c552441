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

/// Made by `method` or `job_method` (define_method.hpp).
struct Method {
    std::string_view name;
    /// Its OpenRPC entry.
    std::function<Json()> describe;
    /// On the event loop, so it must not wait for anything.
    std::function<Json(const Json& params, Call& call)> run;
};

[[nodiscard]] std::span<const Method> all_methods();

}  // namespace dh::daemon
