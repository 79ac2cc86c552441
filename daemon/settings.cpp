#include "daemon/settings.hpp"

#include "core/os/process.hpp"
#include "core/store/safe_name.hpp"
#include "daemon/pipelines/caller.hpp"
#include "protocol/json.hpp"

namespace dh::daemon {

namespace {

using protocol::Settings;

constexpr auto config_name = "dh-config.jsonc";
/// The file is shared with DigitalHeaven's own tools, and this block of it is ours.
constexpr auto our_block = "dhd";

Json block_of(const Json& json, std::string_view key) {
    return member(json, key).is_null() ? Json::object() : member(json, key);
}

void overlay(Settings& settings, const Settings& higher) {
    settings.config_files.append_range(higher.config_files);
    // A cap from higher up holds for every game.
    if (higher.max_texture_size) settings.game_texture_sizes.reset();
    protocol::for_each_field<Settings>([&](auto field, const protocol::FieldInfo& /*info*/) {
        if (higher.*field) settings.*field = higher.*field;
    });
}

/// DigitalHeaven's own `import` block: `{"maxTextureSize": 1024, "games": {"hl2": {"maxTextureSize": 512}}}`.
void read_texture_sizes(Settings& settings, const Json& block) {
    const auto size_in = [](const Json& json, std::string_view label) {
        Settings read;
        protocol::read_into(read, json, label, protocol::UnknownKeys::ignored);
        return read.max_texture_size;
    };
    settings.max_texture_size = size_in(block, "import");
    const auto games = block_of(block, "games");
    std::vector<protocol::GameTextureSize> sizes;
    for (const auto& game : games.items()) {
        if (const auto size = size_in(game.value(), game.key())) sizes.push_back({game.key(), *size});
    }
    if (!sizes.empty()) settings.game_texture_sizes = std::move(sizes);
}

/// `"D:\temp\new"` is valid JSON, with a tab and a line break in it.
void refuse_escapes_in(const std::optional<std::string>& path) {
    if (path && path->find_first_of("\b\f\n\r\t") != std::string::npos)
        throw Error{Code::config_invalid, R"(In the path {}, write \\ or / for each \.)", compact_json(*path)};
}

Settings read_config(const Path& workspace, Warnings& warnings) {
    const auto file = workspace / config_name;
    if (!os::is_file(file)) return {};
    try {
        const auto config = parse_json(read_text(os::read_file(file), "it"), "it", JsonDialect::jsonc);
        Settings settings;
        protocol::read_into(settings, config, "its top level", protocol::UnknownKeys::ignored);
        settings = {.workspace_root = settings.workspace_root, .config_files = {to_text(file)}};
        read_texture_sizes(settings, block_of(config, "import"));
        const auto ours = block_of(config, our_block);
        protocol::read_into(settings, ours, our_block, protocol::UnknownKeys::ignored);
        warnings.attempt("unknownSetting", config_name,
                         [&] { protocol::read_into(settings, ours, our_block, protocol::UnknownKeys::refused); });
        refuse_escapes_in(settings.workspace_root);
        // Not the caller's folder, which changes from one command to the next.
        for (auto* path : {&settings.steam_root, &settings.studiomdl, &settings.wine, &settings.wine_prefix,
                           &settings.avatars_folder}) {
            refuse_escapes_in(*path);
            const bool is_on_path = path == &settings.wine && *path && !(*path)->contains('/');
            if (*path && !is_on_path) *path = to_text(workspace / to_path(**path));
        }
        return settings;
    } catch (const Error& error) {
        throw Error{Code::config_invalid, "{} cannot be used: {}", to_text(file), error.what()};
    }
}

}  // namespace

Settings with_programs(Settings daemons, const protocol::Home& home, const std::optional<std::string>& name) {
    if (!name) return daemons;
    const auto file = home.programs_folder() / to_path(store::safe_name(*name));
    if (!os::is_file(file))
        throw Error{Code::invalid_params, "programs names no file in {}.", to_text(home.programs_folder())};
    overlay(daemons, protocol::from_json<Settings>(parse_json(chars_of(os::read_file(file)), "programs")));
    return daemons;
}

Settings resolve_settings(const Settings& daemons, const protocol::CallerContext& caller, Warnings& warnings) {
    if (caller.settings.studiomdl || caller.settings.wine)
        throw Error{Code::invalid_params, "A request may not name a program to run. Set it in {}.", config_name};
    auto given = daemons;
    overlay(given, caller.settings);
    auto workspace = given.workspace_root ? resolve_path(caller, *given.workspace_root, "workspaceRoot")
                                          : os::documents_folder() / "DigitalHeaven";
    auto settings = read_config(workspace, warnings);
    if (!given.workspace_root && settings.workspace_root) {
        workspace /= to_path(*settings.workspace_root);
        overlay(settings, read_config(workspace, warnings));
    }
    overlay(settings, given);
    settings.workspace_root = to_text(workspace);
    return settings;
}

}  // namespace dh::daemon
