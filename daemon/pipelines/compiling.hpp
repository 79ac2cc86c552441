#pragma once

#include "daemon/pipelines/warm.hpp"
#include "platforms/source/compile/compiler.hpp"
#include "platforms/source/mount/mounter.hpp"

/// What the pipelines that compile models share.
namespace dh::daemon::pipelines {

/// The one that was named, or else Garry's Mod if it is installed.
[[nodiscard]] std::optional<source::Game> game_to_compile_for(const protocol::CompilerOptions& options,
                                                              const source::Mounter& mounter);

[[nodiscard]] source::compile::ToolSearch tool_search_for(const protocol::CallerContext& options,
                                                          const std::optional<source::Game>& game,
                                                          const source::Mounter& mounter, const WarmState& warm);

[[nodiscard]] source::compile::Compiler make_compiler(const protocol::CompilerOptions& options,
                                                      protocol::CompilerChoice usual, const source::Mounter& mounter,
                                                      WarmState& warm);

/// If the options ask for them: they go into a folder named after it.
void keep_sources(const protocol::CompilerOptions& options, const source::compile::Description& model,
                  Progress& progress);

}  // namespace dh::daemon::pipelines
