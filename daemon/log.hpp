#pragma once

#include <memory>
#include <string_view>

#include "core/base/text.hpp"

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming)
}

namespace dh::daemon {

/// Safe from any thread, and cheap to copy. Never give it the token.
class Log {
public:
    /// Keeps nothing.
    Log() = default;
    /// The file is rotated, so the logs never pass a few megabytes.
    explicit Log(const Path& file);

    void info(std::string_view line) const;
    void error(std::string_view line) const;

private:
    std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace dh::daemon
