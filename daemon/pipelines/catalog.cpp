#include "daemon/pipelines/catalog.hpp"

#include "daemon/pipelines/mounting.hpp"
#include "platforms/source/mount/map_catalog.hpp"
#include "platforms/source/mount/map_categories.hpp"
#include "platforms/source/mount/map_locator.hpp"

namespace dh::daemon::pipelines {

protocol::GameList list_games(const protocol::CallerContext& options, WarmState& warm, Progress& progress) {
    const auto mounter = make_mounter(options, warm, progress);
    protocol::GameList list;
    for (const auto& game : mounter.steam().games()) {
        list.games.push_back({game.id, game.alias, game.title, game.app == 0 ? std::nullopt : std::optional{game.app},
                              to_text(game.folder)});
    }
    for (const auto& library : mounter.steam().libraries()) list.libraries.push_back(to_text(library));
    return list;
}

protocol::MapList list_maps(const protocol::ListMapsOptions& options, WarmState& warm, Progress& progress) {
    const auto stack = mount_game(options, warm, progress);
    // The maps first, which lists the loose folders on every core.
    const auto maps = source::list_maps(stack, warm.content, progress.stop());
    const source::MapCategories categories{stack, progress.warnings()};
    protocol::MapList list;
    list.layers = stack.layers().size();
    list.maps.reserve(maps.size());
    for (const auto& map : maps) {
        if (!map.version && !options.all) continue;
        const auto& layer = stack.layers()[map.layer];
        auto& entry =
            list.maps.emplace_back(protocol::MapEntry{.name = map.name,
                                                      .layer = layer.name,
                                                      .size = map.size,
                                                      .version = map.version,
                                                      .category = categories.category_of(map.name, layer.owner),
                                                      .hidden = source::MapCategories::is_hidden(map.name),
                                                      .source = source::source_of(layer)});
        if (!layer.title.empty()) entry.addon_title = layer.title;
        if (map.thumbnail_layer) {
            entry.thumbnail = source::thumbnail_path(map.name);
            entry.thumbnail_layer = stack.layers()[*map.thumbnail_layer].name;
        }
    }
    return list;
}

}  // namespace dh::daemon::pipelines
