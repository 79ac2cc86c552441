#pragma once

#include "daemon/pipelines/warm.hpp"
#include "protocol/content.hpp"
#include "protocol/options/content.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::GameList list_games(const protocol::CallerContext& options, WarmState& warm,
                                            Progress& progress);
[[nodiscard]] protocol::MapList list_maps(const protocol::ListMapsOptions& options, WarmState& warm,
                                          Progress& progress);

}  // namespace dh::daemon::pipelines
