#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

namespace dh {

/// Clients act on these by name (docs/protocol.md), so a name never changes.
enum class Code : std::uint8_t {
    usage,
    invalid_params,
    config_invalid,
    file_missing,
    file_unreadable,
    file_truncated,
    file_damaged,
    file_changed,
    wrong_format,
    unsupported_version,
    limit_exceeded,
    game_missing,
    map_not_found,
    map_ambiguous,
    pallet_foreign,
    pallet_dependency,
    workspace_missing,
    avatar_not_found,
    avatar_unreadable,
    not_humanoid,
    no_hip_bone,
    missing_bones,
    too_many_bones,
    studiomdl_missing,
    studiomdl_failed,
    studiomdl_timeout,
    wine_missing,
    wine_failed,
    export_failed,
    output_failed,
    job_not_found,
    session_not_found,
    queue_full,
    daemon_busy,
    daemon_unreachable,
    canceled,
    internal,
};

[[nodiscard]] std::string_view name_of(Code code);

/// The one exception type. Its message is a sentence for the user that names the input.
class Error : public std::runtime_error {
public:
    template <class... Args>
    Error(Code code, fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)), code_(code) {}

    [[nodiscard]] Code code() const { return code_; }

private:
    Code code_;
};

/// Any exception as the user should hear of it.
[[nodiscard]] Error as_error(const std::exception& exception);

inline void throw_if_canceled(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Error{Code::canceled, "The job was canceled."};
}

}  // namespace dh
