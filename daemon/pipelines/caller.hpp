#pragma once

#include "core/base/text.hpp"
#include "core/store/output_folder.hpp"
#include "protocol/options/settings.hpp"
#include "protocol/results.hpp"

/// Between what a caller says and what the pipelines use.
namespace dh::daemon {

/// An absolute path. A relative one is the caller's, so it needs `cwd`. `option` names it in errors.
[[nodiscard]] Path resolve_path(const protocol::CallerContext& caller, std::string_view path, std::string_view option);

[[nodiscard]] inline protocol::FileCounts to_result(const store::FileCounts& files) {
    return {files.written, files.unchanged, files.kept, files.removed};
}

}  // namespace dh::daemon
