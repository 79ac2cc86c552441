#pragma once

#include <optional>
#include <vector>

#include "platforms/source/mount/mounter.hpp"
#include "protocol/options/map_source.hpp"

namespace dh::source {

struct MapRequest {
    /// A map's file or name, an archive with maps in it, or a Workshop item's id.
    Reference map;
    /// Which of an archive's maps.
    std::optional<std::string> pick;
    std::optional<Reference> game;
    std::vector<Reference> extra_games;
};

using protocol::MapSource;

[[nodiscard]] MapSource source_of(const archive::Layer& layer);

/// A map that has been found, and the content behind it.
struct LocatedMap {
    archive::StoredFile file;
    std::string name;
    archive::FileStack content;
    std::string pallet;
    MapSource source = MapSource::local;
    /// Ids; empty when the map is imported through no game.
    std::string game;
    std::string origin_game;
    /// Tells this map from another of its name, and stays when it is compiled again.
    std::string place;
    /// For its pakfile's layer.
    std::string asset_prefix;
};

[[nodiscard]] LocatedMap locate_map(const MapRequest& request, const Mounter& mounter);

}  // namespace dh::source
