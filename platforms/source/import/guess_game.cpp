#include "platforms/source/import/guess_game.hpp"

#include <array>
#include <set>

namespace dh::source {

namespace {

/// Entity classes that only one family of games has, and its member before and from map version 21.
struct Signature {
    std::string_view class_prefix;
    std::string_view earlier;
    std::string_view later;
};

constexpr auto signatures = std::to_array<Signature>({
    {"info_player_teamspawn", "tf", "tf"},
    {"info_survivor_", "left4dead", "left4dead2"},
    {"neo_", "neotokyo", "neotokyo"},
    {"info_player_allies", "dod", "dod"},
    {"info_player_terrorist", "cstrike", "csgo"},
    {"info_player_counterterrorist", "cstrike", "csgo"},
    {"prop_portal", "portal", "portal2"},
    {"weapon_portalgun", "portal", "portal2"},
    {"trigger_portal_cleanser", "portal", "portal2"},
    {"env_skypaint", "gmod", "gmod"},
    {"ttt_", "gmod", "gmod"},
    {"info_player_combine", "hl2mp", "hl2mp"},
    {"info_player_deathmatch", "hl2mp", "hl2mp"},
});

std::string_view guess_alias(const bsp::File& map, std::span<const Entity> entities) {
    if (map.has_left_4_dead_header()) return "left4dead2";
    std::set<std::string, std::less<>> classes;
    for (const auto& entity : entities) classes.insert(entity.class_name());
    for (const auto& signature : signatures) {
        const auto next = classes.lower_bound(signature.class_prefix);
        if (next != classes.end() && next->starts_with(signature.class_prefix)) {
            return map.version() < 21 ? signature.earlier : signature.later;
        }
    }
    // It carries Half-Life 2's content too, which every other game builds on.
    return "gmod";
}

}  // namespace

const KnownGame& guess_game(const bsp::File& map, std::span<const Entity> entities) {
    return *find_known_game(guess_alias(map, entities));
}

}  // namespace dh::source
