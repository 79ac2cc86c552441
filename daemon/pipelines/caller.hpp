#pragma once

#include "core/base/text.hpp"
#include "core/store/output_folder.hpp"
#include "protocol/options/settings.hpp"
#include "protocol/results.hpp"

/// Between what a caller says and what the pipelines use.
namespace dh::daemon {

/// An absolute path. A relative one is the caller's, so it needs `cwd`. `option` names it in errors.
[[nodiscard]] Path resolve_path(const protocol::CallerContext& caller, std::string_view path, std::string_view option);

/// The ending of an `out` that names a file of a format that people know, or empty. Whoever names one expects that
/// format, and may have a file there to lose.
[[nodiscard]] std::string format_named_by(const protocol::CallerContext& caller, std::string_view out);

/// In bytes.
[[nodiscard]] inline std::uint64_t cache_limit(const protocol::CallerContext& caller) {
    return (1ULL << 20) * caller.settings.cache_megabytes.value_or(protocol::default_cache_megabytes);
}

[[nodiscard]] inline protocol::FileCounts to_result(const store::FileCounts& files) {
    return {files.written, files.unchanged, files.kept, files.removed};
}

}  // namespace dh::daemon
