#pragma once

#include <optional>
#include <string>

#include "protocol/options/field.hpp"

namespace dh::protocol {

/// What a user sets once and not for each command. Each has a variable and a config key; a member is set only where
/// the user gave it, so that the layers can be stacked.
struct Settings {
    std::optional<std::string> workspace_root;
    std::optional<std::string> steam_root;
    std::optional<int> threads;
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
