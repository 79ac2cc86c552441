#include "platforms/source/mount/map_locator.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/archive/content_path.hpp"
#include "core/archive/flattened.hpp"
#include "core/archive/folder.hpp"
#include "core/archive/subfolder.hpp"
#include "core/os/file.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/formats/open_archive.hpp"
#include "platforms/source/formats/vpk.hpp"
#include "platforms/source/mount/downloads.hpp"
#include "platforms/source/mount/game_folder.hpp"
#include "platforms/source/mount/map_catalog.hpp"
#include "platforms/source/mount/owners.hpp"
#include "platforms/source/mount/search_paths.hpp"

namespace dh::source {

namespace {

using archive::Layer;

/// Without folders and extensions.
std::string map_name(std::string_view path) {
    std::string name{last_name(path)};
    for (const std::string_view extension : {".bz2", ".bsp"}) {
        if (name.size() > extension.size() && lower(name).ends_with(extension))
            name.resize(name.size() - extension.size());
    }
    return name;
}

struct PackagedMap {
    std::size_t layer = 0;
    std::string path;
};

/// Wherever they are: people zip a map alone, in `maps`, or several folders down.
std::vector<PackagedMap> maps_in(std::span<const Layer> package) {
    std::vector<PackagedMap> maps;
    for (std::size_t layer = 0; layer < package.size(); ++layer) {
        list_download(*package[layer].files, [&](std::string_view path) {
            if (without_suffix(path, ".bz2").ends_with(".bsp")) maps.push_back({layer, std::string{path}});
        });
    }
    // A download often has both the map and its .bz2.
    std::ranges::stable_sort(maps, {}, &PackagedMap::path);
    const auto unpacked = [](const PackagedMap& map) { return without_suffix(map.path, ".bz2"); };
    maps.erase(std::ranges::unique(maps, {}, unpacked).begin(), maps.end());
    return maps;
}

class Locator {
public:
    Locator(const MapRequest& request, const Mounter& mounter)
        : request_(request), mounter_(mounter), pick_(request.pick) {
        if (request.game) game_ = mounter.find(*request.game);
    }

    LocatedMap locate() {
        const auto& [text, path] = request_.map;
        const bool is_bare_name = text.find_first_of("/\\") == std::string::npos;
        if (path && os::is_file(*path)) return from_file(*path);
        if (const auto item = mounter_.find_item(request_.map)) return from_item(*item);
        if (path && !is_bare_name) return from_file(*path);
        return by_name(map_name(text));
    }

private:
    [[nodiscard]] const std::stop_token& stop() const { return mounter_.progress().stop(); }
    [[nodiscard]] Warnings& warnings() const { return mounter_.progress().warnings(); }

    void prefer_game(std::optional<Game> game) {
        if (!game_ && game) game_ = std::move(*game);
    }

    /// What is `in_front`, the game, the extra ones, `fill`, and the game's addons.
    [[nodiscard]] std::vector<Layer> mount(const std::vector<Content>& fill = {},
                                           const std::vector<Content>& in_front = {}) const {
        std::vector<Content> contents;
        if (game_) contents.push_back(*game_);
        for (const auto& extra : request_.extra_games) contents.push_back(mounter_.find(extra));
        contents.append_range(fill);
        return mounter_.mount(contents, in_front);
    }

    [[nodiscard]] LocatedMap local_map(archive::StoredFile file, const std::string& name, std::vector<Layer> layers,
                                       std::string place) const {
        const auto* game = game_ ? std::get_if<Game>(&*game_) : nullptr;
        const auto id = game != nullptr && !is_local(game->id) ? game->id : "";
        return {std::move(file),
                name,
                archive::FileStack{std::move(layers)},
                "local.maps." + store::id_segment(name),
                MapSource::local,
                id,
                id,
                std::move(place)};
    }

    LocatedMap from_file(const Path& path) {
        auto file = archive::Blob::of_file(path, to_text(path.filename()));
        const auto place = os::real_path(path);
        const auto item = workshop_item_in(place.parent_path());
        if (item) prefer_workshops_game(place.parent_path());
        if (is_archive(file) || vpk_directory_of_chunk(file.name())) {
            const auto layer = item ? workshop_layer(*item) : lone_archive_layer(path);
            return from_package({open_archive_layer(path, layer, mounter_.warm(), stop())}, to_text(place));
        }

        if (item) {
            pick_ = to_text(path.filename());
            return from_item({*item, place.parent_path()});
        }

        // What lies around the map comes first, unless the user has said what does.
        const auto around = surroundings_of(path);
        std::vector<Content> own;
        for (const auto& folder : {around.content, around.game}) {
            if (folder) own.emplace_back(game_in(*folder, warnings()));
        }
        const auto in_front = !request_.game && around.content ? std::vector{own.front()} : std::vector<Content>{};
        if (around.game) prefer_game(std::get<Game>(own.back()));
        prefer_game(mounter_.default_game());

        const auto name = map_name(to_text(path.filename()));
        auto layers = mount(own, in_front);
        if (auto beside = side_files_of(place, lower(name))) layers.insert(layers.begin(), std::move(*beside));
        return local_map(archive::StoredFile{std::move(file)}, name, std::move(layers), to_text(place));
    }

    /// A map that was downloaded loose has beside it what the game would look for in `maps`.
    static std::optional<Layer> side_files_of(const Path& map, const std::string& name) {
        const auto folder = std::make_shared<archive::Folder>(map.parent_path(), "the map's folder");
        if (!folder->info(name + "_l_0.lmp") && !folder->info(name + "_level_sounds.txt")) return std::nullopt;
        return Layer{.name = "beside the map",
                     .files = std::make_shared<archive::Flattened>(folder, "maps/" + name + '_'),
                     .role = archive::LayerRole::map,
                     .location = to_text(map) + '*'};
    }

    void prefer_workshops_game(const Path& item_folder) {
        if (const auto* known = find_known_game(to_text(item_folder.parent_path().filename())))
            prefer_game(mounter_.steam().find(*known));
    }

    LocatedMap from_item(const WorkshopItem& item) {
        prefer_workshops_game(item.folder);
        auto package = mounter_.mount({item});
        if (package.empty())
            throw Error{Code::file_damaged, "The Workshop item {} is empty or damaged; have Steam download it again.",
                        item.id};
        return from_package(std::move(package), {});
    }

    [[nodiscard]] PackagedMap pick_from(const std::vector<PackagedMap>& maps, const std::string& package) const {
        if (maps.empty()) throw Error{Code::map_not_found, "{} has no map in it.", package};
        const auto wanted = archive::content_path(pick_.value_or("")).value_or("");
        std::vector<std::string> choices;
        std::vector<PackagedMap> picked;
        std::map<std::string, std::size_t> namesakes;
        for (const auto& map : maps) ++namesakes[map_name(map.path)];
        for (const auto& map : maps) {
            const auto name = map_name(map.path);
            choices.push_back(namesakes[name] > 1 ? map.path : name);
            if (map.path == wanted) return map;
            if (!pick_ || name == map_name(wanted)) picked.push_back(map);
        }
        if (picked.size() == 1) return picked.front();
        if (picked.empty())
            throw Error{Code::map_not_found, "{} has no map {}; it has {}.", package, wanted, join(choices, ", ")};
        throw Error{Code::map_ambiguous, "{} has {}, so choose one with --pick: {}.", package,
                    counted(maps.size(), "map"), join(choices, ", ")};
    }

    /// An archive or a Workshop item: its content goes in front of the game's, as the map's own.
    LocatedMap from_package(std::vector<Layer> package, const std::string& place) {
        const auto maps = maps_in(package);
        const auto picked = pick_from(maps, package.front().name);
        auto file = archive::FileStack{package}.find(picked.path, picked.layer);
        if (!file)
            throw Error{Code::file_changed, "{} changed while it was being read; try again.", package.front().name};
        const std::string root{root_above(picked.path).value_or(folder_part(picked.path))};
        for (auto& layer : package) layer.files = std::make_shared<archive::Subfolder>(layer.files, root);
        prefer_game(mounter_.default_game());
        return packaged_map(std::move(file->file), map_name(picked.path), std::move(package), mount(), place + root);
    }

    [[nodiscard]] LocatedMap packaged_map(archive::StoredFile file, const std::string& name, std::vector<Layer> package,
                                          std::vector<Layer> behind, const std::string& place) const {
        const auto owner = package.front().owner;
        const bool is_item = workshop_item_of(package.front()).has_value();
        const bool shares_pallet = is_item && maps_in(package).size() > 1;
        for (auto& layer : package) {
            layer.owner.clear();
            layer.owner_place.clear();
            layer.role = archive::LayerRole::map;
        }
        std::erase_if(behind, [&](const Layer& layer) { return layer.owner == owner; });
        package.append_range(std::views::as_rvalue(behind));

        auto located =
            local_map(std::move(file), name, std::move(package), fmt::format("{}:{}", is_item ? owner : place, name));
        if (is_item) {
            located.pallet = owner;
            located.source = MapSource::workshop;
        }
        // Two maps of one item can each pack their own file of one name.
        if (shares_pallet) located.asset_prefix = fmt::format("maps/{}/", name);
        return located;
    }

    LocatedMap by_name(const std::string& name) {
        prefer_game(mounter_.default_game());
        if (auto located = in_mounted_game(name)) return std::move(*located);

        const auto games = mounter_.steam().games();
        const auto other = std::ranges::find_if(games, [&](const Game& game) {
            return find_map(mounter_.peek_into(game), name, mounter_.warm(), stop()).has_value();
        });
        if (other != games.end() && !request_.game) {
            game_ = *other;
            if (auto located = in_mounted_game(name)) return std::move(*located);
        }
        const auto& text = request_.map.text;
        if (other != games.end()) {
            throw Error{Code::map_not_found, "That game has no map {}, but {} has; use --game {}.", name, other->title,
                        other->alias};
        }
        if (to_steam_id(text))
            throw Error{
                Code::map_not_found,
                "The Workshop item {} is not installed under steamapps/workshop; subscribe to it, or give its file.",
                text};
        throw Error{Code::map_not_found, "There is no file {}, and {} has a map of that name.", text,
                    request_.game ? fmt::format("neither {} nor any other installed game", request_.game->text)
                                  : "no installed game"};
    }

    [[nodiscard]] std::optional<LocatedMap> in_mounted_game(const std::string& name) const {
        auto layers = mount();
        auto found = find_map(archive::FileStack{layers}, name, mounter_.warm(), stop());
        if (!found) return std::nullopt;
        const auto home = layers[found->layer];
        if (source_of(home) == MapSource::workshop) {
            std::vector<Layer> package;
            std::ranges::copy_if(layers, std::back_inserter(package),
                                 [&](const Layer& layer) { return layer.owner == home.owner; });
            return packaged_map(std::move(found->file), lower(name), std::move(package), std::move(layers), {});
        }

        // The same place as when the map is given as a file.
        const auto file = os::find_ignoring_case(to_path(home.location), fmt::format("maps/{}.bsp", name));
        const auto place = file ? to_text(os::real_path(*file)) : fmt::format("{}:{}", home.location, lower(name));
        auto located = local_map(std::move(found->file), lower(name), std::move(layers), place);
        if (source_of(home) == MapSource::stock) {
            located.place = located.pallet = fmt::format("{}.maps.{}", home.owner, store::id_segment(name));
            located.source = MapSource::stock;
            located.origin_game = home.owner;
        }
        return located;
    }

    const MapRequest& request_;
    const Mounter& mounter_;
    std::optional<std::string> pick_;
    std::optional<Content> game_;
};

}  // namespace

MapSource source_of(const Layer& layer) {
    if (workshop_item_of(layer)) return MapSource::workshop;
    return is_local(layer.owner) ? MapSource::local : MapSource::stock;
}

LocatedMap locate_map(const MapRequest& request, const Mounter& mounter) {
    return Locator{request, mounter}.locate();
}

}  // namespace dh::source
