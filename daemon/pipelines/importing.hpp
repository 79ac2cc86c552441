#pragma once

#include "daemon/pipelines/warm_state.hpp"
#include "platforms/source/mount/map_locator.hpp"
#include "protocol/options/import.hpp"

/// What the pipelines that import share.
namespace dh::daemon::pipelines {

struct Destination {
    Path out;
    protocol::OutputFormat format;
};

[[nodiscard]] Destination destination_of(const protocol::ImportOptions& options);
[[nodiscard]] store::JobCache cache_for(const protocol::ImportOptions& options, WarmState& warm);
[[nodiscard]] source::LocatedMap locate(const protocol::ImportMapOptions& options, const source::Mounter& mounter);

}  // namespace dh::daemon::pipelines
