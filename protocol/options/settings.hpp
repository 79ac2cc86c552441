#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/options/field.hpp"

namespace dh::protocol {

constexpr Range texture_sizes{0, 16384};
constexpr int default_cache_megabytes = 4096;
constexpr int default_tool_seconds = 600;

struct GameTextureSize {
    std::string game;
    int max_texture_size = 0;
};

constexpr auto fields(Of<GameTextureSize> /*tag*/) {
    return std::tuple{Field{&GameTextureSize::game, {"game", "Its id or alias."}},
                      Field{&GameTextureSize::max_texture_size, {.name = "maxTextureSize", .range = texture_sizes}}};
}

/// What a user sets once and not for each command. Each has a config key, and most a variable; a member is set only
/// where the user gave it, so that the layers can be stacked.
struct Settings {
    std::optional<std::string> workspace_root;
    std::optional<std::string> steam_root;
    std::optional<int> threads;
    std::optional<int> cache_megabytes;
    std::optional<int> max_texture_size;
    std::optional<std::vector<GameTextureSize>> game_texture_sizes;
    /// No request may carry these two, which name programs.
    std::optional<std::string> studiomdl;
    std::optional<std::string> wine;
    std::optional<std::string> wine_prefix;
    std::optional<int> tool_seconds;
    std::optional<std::string> avatars_folder;
    /// Those that the daemon read these from, the lowest first. It is no part of any message.
    std::vector<std::string> config_files;
};

constexpr auto fields(Of<Settings> /*tag*/) {
    using S = Settings;
    return std::tuple{
        Field{&S::workspace_root,
              {.name = "workspaceRoot",
               .help = "The DigitalHeaven workspace, which holds dh-config.jsonc.",
               .variable = "DH_WORKSPACE"}},
        Field{&S::steam_root,
              {.name = "steamRoot",
               .help = "Steam's folder, in place of the search for it.",
               .variable = "DH_STEAM_ROOT"}},
        Field{&S::threads,
              {.name = "threads",
               .help = "The threads that one job may use; 0 is every core.",
               .range = Range{0, 1024},
               .variable = "DH_THREADS"}},
        Field{&S::cache_megabytes,
              {.name = "cacheMegabytes",
               .help = "The most that the import cache may hold; 0 keeps nothing.",
               .range = Range{0, 1 << 24},
               .variable = "DH_CACHE_MEGABYTES"}},
        Field{&S::max_texture_size,
              {.name = "maxTextureSize",
               .help = "The longest side that an imported texture keeps; 0 is any.",
               .range = texture_sizes,
               .variable = "DH_MAX_TEXTURE_SIZE"}},
        Field{&S::game_texture_sizes,
              {"gameTextureSizes", "The same for what single games ship, which goes before it."}},
        Field{&S::studiomdl,
              {.name = "studiomdl", .help = "A studiomdl.exe. Refused in a request.", .variable = "DH_STUDIOMDL"}},
        Field{&S::wine,
              {.name = "wine", .help = "The Wine that runs it. Refused in a request.", .variable = "DH_WINE"}},
        Field{&S::wine_prefix,
              {.name = "winePrefix", .help = "The prefix that it runs in.", .variable = "DH_WINEPREFIX"}},
        Field{&S::tool_seconds,
              {.name = "toolSeconds",
               .help = "How long another program may run for a job.",
               .range = Range{1, 86400},
               .variable = "DH_TOOL_SECONDS"}},
        Field{&S::avatars_folder,
              {.name = "avatarsFolder", .help = "The folder whose avatar files are listed.", .variable = "DH_AVATARS"}},
    };
}

/// What a request brings from where it was made. Options that need it derive from it.
struct CallerContext {
    std::optional<std::string> cwd;
    Settings settings;
};

constexpr auto fields(Of<CallerContext> /*tag*/) {
    using S = CallerContext;
    return std::tuple{
        Field{&S::cwd, {"cwd", "The absolute folder that relative paths start from.", Use::context}},
        Field{&S::settings, {"settings", "Settings for this request, over the config file's.", Use::context}},
    };
}

}  // namespace dh::protocol
