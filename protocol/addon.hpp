#pragma once

#include "protocol/content.hpp"
#include "protocol/options/settings.hpp"

/// The Garry's Mod addon's methods, and where it is installed.
namespace dh::protocol {

/// Below a game's folder. The addon's Lua has the same paths.
constexpr auto mailbox_folder = "data/digitalheaven";
constexpr auto exports_folder = "data/digitalheaven/avatars";

struct AddonOptions : CallerContext {
    std::optional<std::string> game;
};

constexpr auto fields(Of<AddonOptions> /*tag*/) {
    return std::tuple_cat(
        std::tuple{Field{&AddonOptions::game,
                         {.name = "game", .help = "The garrysmod folder. Default: Steam's.", .placeholder = "folder"}}},
        fields(Of<CallerContext>{}));
}

struct AddonResult : Warned {
    std::string folder;
    std::vector<std::string> games;
};

constexpr auto fields(Of<AddonResult> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&AddonResult::folder, {"folder", "The addon's."}},
                                     Field{&AddonResult::games, {"games", "The folders of all that have it now."}}},
                          fields(Of<Warned>{}));
}

struct ShareOptions : CallerContext {
    std::string avatar;
    bool shared = true;
};

constexpr auto fields(Of<ShareOptions> /*tag*/) {
    return std::tuple_cat(
        std::tuple{Field{&ShareOptions::avatar, {"avatar", "Its file, barcode or id.", Use::argument}},
                   Field{&ShareOptions::shared, {"shared", "Whether the addon may list and export it.", Use::context}}},
        fields(Of<CallerContext>{}));
}

struct ShareResult : Warned {
    std::string id;
};

constexpr auto fields(Of<ShareResult> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&ShareResult::id, {"id"}}}, fields(Of<Warned>{}));
}

/// The state folder's `addons.json`.
struct AddonRegister {
    int version = 1;
    /// By a game's folder, the settings that say where its player's avatars are.
    std::map<std::string, Settings> games;
};

constexpr auto fields(Of<AddonRegister> /*tag*/) {
    return std::tuple{Field{&AddonRegister::version, {.name = "version", .range = Range{1, 1}}},
                      Field{&AddonRegister::games, {"games"}}};
}

}  // namespace dh::protocol
