#include "platforms/source/import/content_use.hpp"

#include <array>

namespace dh::source {

namespace {

struct MissingKind {
    std::string_view warning;
    std::string_view noun;
    std::string_view extension;
};

constexpr std::array missing_kinds{MissingKind{"unresolved", "material", "vmt"},
                                   MissingKind{"missingTexture", "texture", "vtf"}};

}  // namespace

archive::FileStack AddonUse::watch(archive::FileStack files) {
    return std::move(files).observed_by([this](std::size_t layer, const std::string& path) {
        const std::scoped_lock lock{mutex_};
        paths_by_layer_[layer].insert(path);
    });
}

std::vector<UsedAddon> AddonUse::report(const archive::FileStack& files, Warnings& warnings) const {
    std::vector<UsedAddon> addons;
    std::vector<std::string> descriptions;
    std::size_t total = 0;
    for (const auto& [index, paths] : paths_by_layer_) {
        const auto& layer = files.layers()[index];
        if (layer.role != archive::LayerRole::addon) continue;
        const auto name = without_prefix(without_prefix(layer.name, "workshop/"), "addons/");
        addons.push_back({std::string{name}, layer.title, paths.size()});
        descriptions.push_back(fmt::format(
            "{}{} ({})", name, layer.title.empty() ? "" : fmt::format(" \"{}\"", layer.title), paths.size()));
        total += paths.size();
    }
    if (total > 0) {
        warnings.add("contentAddons", "addons", "Content addons filled {} that the map and the game lack: {}.",
                     counted(total, "file"), join(descriptions, ", "));
    }
    return addons;
}

std::vector<std::string> missing_paths(const Warnings& warnings) {
    std::vector<std::string> paths;
    for (const auto& kind : missing_kinds) {
        for (const auto& name : warnings.subjects_of(kind.warning))
            paths.push_back(fmt::format("materials/{}.{}", name, kind.extension));
    }
    return paths;
}

std::optional<std::string> describe_missing(const Warnings& warnings, const std::vector<Supplier>& suppliers,
                                            const KnownGame& likely_game) {
    std::vector<std::string> kinds;
    for (const auto& kind : missing_kinds) {
        if (const auto count = warnings.subjects_of(kind.warning).size(); count > 0)
            kinds.push_back(counted(count, kind.noun));
    }
    if (kinds.empty()) return std::nullopt;
    if (suppliers.empty()) {
        return fmt::format("missing {}, which no installed game has; the map looks made for {}", join(kinds, " and "),
                           likely_game.title);
    }

    std::vector<std::string> shares;
    std::vector<std::string> flags;
    for (const auto& [game, count] : suppliers) {
        shares.push_back(fmt::format("{} has {}", game.title, count));
        flags.push_back("--mount " + game.alias);
    }
    return fmt::format("missing {}, of which {} (add {})", join(kinds, " and "), join(shares, " and "),
                       join(flags, " "));
}

}  // namespace dh::source
