#include "platforms/source/mount/owners.hpp"

#include <fmt/core.h>

#include "core/scene/owners.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/mount/game_folder.hpp"
#include "platforms/source/mount/steam.hpp"

namespace dh::source {

namespace {

/// DigitalHeaven's id for what all Source games share.
constexpr auto engine_owner = "com.valvesoftware.source";

std::string label_of(const Path& path) {
    return valid_utf8(to_text(path.filename()));
}

archive::Layer make_layer(std::string name, std::string owner, archive::LayerRole role, const Path& owners_place) {
    auto place = is_local(owner) ? hash_of(bytes_of(to_text(owners_place))) : Hash{};
    return {.name = std::move(name), .owner = std::move(owner), .role = role, .owner_place = std::move(place)};
}

/// Garry's Mod ships other games' content as `content_<game>_dir.vpk`, and Half-Life 2's in `sourceengine`.
const KnownGame* borrowed_from(const Path& folder, std::string_view pack) {
    if (pack.starts_with("content_")) {
        if (const auto* known = known_owner_of(to_path(without_suffix(without_prefix(pack, "content_"), "_dir.vpk"))))
            return known;
    }
    return pack.starts_with("hl2_") || lower(label_of(folder)) == "sourceengine" ? find_known_game("hl2") : nullptr;
}

}  // namespace

bool is_download(const archive::Layer& layer) {
    return layer.owner.starts_with(scene::download_owner_prefix);
}

bool is_local(std::string_view owner) {
    return owner.starts_with("local.");
}

archive::Layer game_layer(const Game& game, const Path& place) {
    const bool is_pack = lower(label_of(place)).ends_with(".vpk");
    const auto folder = is_pack ? place.parent_path() : place;
    auto name = label_of(folder) + (is_pack ? '/' + label_of(place) : "");
    const bool is_inside_game = folder.parent_path() == game.folder;
    if (is_inside_game) name = fmt::format("{}/{}", label_of(game.folder), name);

    if (is_inside_game && lower(label_of(folder)) == "download") {
        return make_layer(name, std::string{scene::download_owner_prefix} + store::id_segment(game.alias),
                          archive::LayerRole::addon, folder);
    }
    const auto* known = borrowed_from(folder, is_pack ? lower(label_of(place)) : "");
    if (known == nullptr && folder != game.folder && !is_inside_game) {
        if (lower(label_of(folder)) == "platform") return make_layer(name, engine_owner, archive::LayerRole::game, {});
        known = known_owner_of(folder);
        if (known == nullptr && has_gameinfo(folder))
            return make_layer(name, id_of_folder(folder), archive::LayerRole::game, folder);
    }
    return make_layer(name, known != nullptr ? std::string{known->id} : game.id, archive::LayerRole::game, game.folder);
}

archive::Layer addon_layer(const Path& place) {
    return make_layer(fmt::format("{}/{}", label_of(place.parent_path()), label_of(place)),
                      std::string{scene::addon_owner_prefix} + store::id_segment(to_text(place.filename())),
                      archive::LayerRole::addon, place);
}

archive::Layer workshop_layer(std::uint64_t item) {
    return make_layer(fmt::format("workshop/{}", item), fmt::format("{}{}", scene::workshop_owner_prefix, item),
                      archive::LayerRole::addon, {});
}

std::optional<std::uint64_t> workshop_item_of(const archive::Layer& layer) {
    return to_steam_id(without_prefix(layer.owner, scene::workshop_owner_prefix));
}

}  // namespace dh::source
