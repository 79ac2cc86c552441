#pragma once

#include "daemon/pipelines/warm_state.hpp"
#include "platforms/source/mount/mounter.hpp"
#include "protocol/options/content.hpp"

/// From a request's words to mounted content.
namespace dh::daemon::pipelines {

[[nodiscard]] source::Mounter make_mounter(const protocol::CallerContext& caller, WarmState& warm, Progress& progress);

/// `text` may be a name, so it needs no `cwd` unless it is plainly a relative path.
[[nodiscard]] source::Reference reference_to(const protocol::CallerContext& caller, const std::string& text,
                                             std::string_view option);
[[nodiscard]] std::optional<source::Reference> named_game(const protocol::GameOptions& options);
[[nodiscard]] std::vector<source::Reference> extra_games(const protocol::GameOptions& options);

[[nodiscard]] archive::FileStack mount_game(const protocol::GameOptions& options, WarmState& warm, Progress& progress);

}  // namespace dh::daemon::pipelines
