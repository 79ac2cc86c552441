#pragma once

namespace dh::daemon {

/// Every pipeline is `Result pipeline(const Options&, WarmState&, Progress&)`. It is defined in warm_state.hpp.
struct WarmState;

}  // namespace dh::daemon
