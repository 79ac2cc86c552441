#pragma once

namespace dh::source {
class WarmContent;
}

namespace dh::daemon {

/// Every pipeline is `Result pipeline(const Options&, WarmContent&, Progress&)`.
using source::WarmContent;

}  // namespace dh::daemon
