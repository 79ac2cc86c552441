#include "core/base/error.hpp"

#include <new>

#include "core/base/text.hpp"

namespace dh {

std::string_view name_of(Code code) {
    switch (code) {
        case Code::usage: return "usage";
        case Code::invalid_params: return "invalid-params";
        case Code::config_invalid: return "config-invalid";
        case Code::file_missing: return "file-missing";
        case Code::file_unreadable: return "file-unreadable";
        case Code::file_truncated: return "file-truncated";
        case Code::file_damaged: return "file-damaged";
        case Code::file_changed: return "file-changed";
        case Code::wrong_format: return "wrong-format";
        case Code::unsupported_version: return "unsupported-version";
        case Code::limit_exceeded: return "limit-exceeded";
        case Code::game_missing: return "game-missing";
        case Code::map_not_found: return "map-not-found";
        case Code::map_ambiguous: return "map-ambiguous";
        case Code::pallet_foreign: return "pallet-foreign";
        case Code::pallet_dependency: return "pallet-dependency";
        case Code::workspace_missing: return "workspace-missing";
        case Code::avatar_not_found: return "avatar-not-found";
        case Code::avatar_unreadable: return "avatar-unreadable";
        case Code::not_humanoid: return "not-humanoid";
        case Code::no_hip_bone: return "no-hip-bone";
        case Code::missing_bones: return "missing-bones";
        case Code::too_many_bones: return "too-many-bones";
        case Code::studiomdl_missing: return "studiomdl-missing";
        case Code::studiomdl_failed: return "studiomdl-failed";
        case Code::studiomdl_timeout: return "studiomdl-timeout";
        case Code::wine_missing: return "wine-missing";
        case Code::wine_failed: return "wine-failed";
        case Code::export_failed: return "export-failed";
        case Code::output_failed: return "output-failed";
        case Code::job_not_found: return "job-not-found";
        case Code::session_not_found: return "session-not-found";
        case Code::queue_full: return "queue-full";
        case Code::daemon_busy: return "daemon-busy";
        case Code::daemon_unreachable: return "daemon-unreachable";
        case Code::canceled: return "canceled";
        case Code::internal: break;
    }
    return "internal";
}

Error as_error(const std::exception& exception) {
    if (const auto* error = dynamic_cast<const Error*>(&exception))
        return {error->code(), "{}", as_message(error->what())};
    if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
        return {Code::limit_exceeded, "The computer ran out of memory."};
    }
    return {Code::internal, "Something unexpected went wrong: {}.", exception.what()};
}

}  // namespace dh
