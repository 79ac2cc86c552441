#include "platforms/source/mount/map_catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/parallel.hpp"

namespace dh::source {

namespace {

constexpr auto maps_folder = "maps";
constexpr auto thumbnails_folder = "maps/thumb";

/// The first readable one of the layers that hold a map, or else the first.
CatalogMap choose_copy(const archive::FileStack& stack, const std::string& path, const std::vector<std::size_t>& layers,
                       WarmContent& warm, const std::stop_token& stop) {
    std::optional<CatalogMap> first;
    for (const auto layer : layers) {
        const auto info = stack.layers()[layer].files->info(path).value_or(archive::FileInfo{});
        const CatalogMap copy{
            .layer = layer, .size = info.size, .version = warm.map_version(stack.layers()[layer], path, info, stop)};
        if (copy.version) return copy;
        if (!first) first = copy;
    }
    return first.value_or(CatalogMap{});
}

}  // namespace

std::string thumbnail_path(std::string_view map) {
    return fmt::format("{}/{}.png", thumbnails_folder, map);
}

std::vector<CatalogMap> list_maps(const archive::FileStack& stack, WarmContent& warm, const std::stop_token& stop) {
    std::vector<std::vector<std::string>> listed(stack.layers().size());
    parallel_for(listed.size(), [&](std::size_t layer) {
        for (const auto* folder : {maps_folder, thumbnails_folder}) {
            stack.layers()[layer].files->list(folder, archive::Depth::direct, [&](std::string_view path) {
                if (path.ends_with(folder == maps_folder ? ".bsp" : ".png")) listed[layer].emplace_back(path);
            });
        }
    });
    std::map<std::string, std::vector<std::size_t>> holders;
    for (std::size_t layer = 0; layer < listed.size(); ++layer) {
        for (auto& path : listed[layer]) holders[std::move(path)].push_back(layer);
    }

    std::vector<CatalogMap> maps;
    for (const auto& entry : holders) {
        if (entry.first.ends_with(".bsp"))
            maps.push_back({std::string{without_suffix(without_prefix(entry.first, "maps/"), ".bsp")}});
    }
    parallel_for(maps.size(), [&](std::size_t index) {
        auto name = std::move(maps[index].name);
        const auto path = fmt::format("{}/{}.bsp", maps_folder, name);
        auto& map = maps[index] = choose_copy(stack, path, holders.at(path), warm, stop);
        if (const auto pictures = holders.find(thumbnail_path(name)); pictures != holders.end()) {
            map.thumbnail_layer =
                std::ranges::binary_search(pictures->second, map.layer) ? map.layer : pictures->second.front();
        }
        map.name = std::move(name);
    });
    return maps;
}

std::optional<archive::FoundFile> find_map(const archive::FileStack& stack, std::string_view name, WarmContent& warm,
                                           const std::stop_token& stop) {
    const auto path = fmt::format("{}/{}.bsp", maps_folder, lower(name));
    const auto layers = stack.layers_with(path);
    return layers.empty() ? stack.find(path + ".bz2")
                          : stack.find(path, choose_copy(stack, path, layers, warm, stop).layer);
}

}  // namespace dh::source
