#include "clients/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

#include "core/base/hash.hpp"
#include "core/os/process.hpp"

namespace dh::cli {

namespace {

using protocol::Parameter;
using protocol::Use;

constexpr auto overview = R"(Examples:
  dh demo                                       try it without a game
  dh studio                                     do it all in your browser

  dh import source-map my_map.bsp               into ./imported, as DigitalHeaven pallets
  dh import source-map my_map.bsp --format glb  as one GLB for Blender, Godot or three.js
  dh export source fox.vrm                      as a Garry's Mod playermodel
  dh convert e1m1.bsp                           as a Minecraft schematic
  dh convert castle.litematic                   as a Source map

Each command has its own --help. dh starts its daemon, dhd, when none runs.)";

bool is_switch(const Parameter& parameter) {
    return parameter.schema.value("type", "") == "boolean" && parameter.info.placeholder.empty();
}

void add_parameter(CLI::App& app, const Parameter& parameter, Json& params) {
    const std::string name{parameter.info.name};
    const auto label = label_of(parameter);
    const auto help = help_of(parameter);
    if (is_switch(parameter)) {
        app.add_flag_callback(protocol::flag_of(name), [&params, name] { params[name] = true; }, help);
        return;
    }

    const bool is_list = is_one_of(parameter.schema.value("type", ""), {"array", "object"});
    const auto take = [&params, parameter, name, label, is_list](const CLI::results_t& texts) {
        for (const auto& text : texts) {
            auto value = parameter.parse(text, label);
            value.is_object() ? params[name].update(value)
                              : void((is_list ? params[name].emplace_back() : params[name]) = std::move(value));
        }
        return true;
    };
    app.add_option(label, take, help)
        ->type_name(placeholder_of(parameter))
        ->required(parameter.info.use == Use::argument)
        ->allow_extra_args(is_list && parameter.info.use != Use::option)
        ->multi_option_policy(is_list ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::Throw);
}

void add_json_flag(CLI::App& app) {
    app.add_flag("--json")->description("Print the result, or the error, as JSON and nothing else.");
}

CLI::App& subcommand(CLI::App& parent, std::string_view word) {
    const auto existing = parent.get_subcommands([&](const CLI::App* app) { return app->get_name() == word; });
    if (!existing.empty()) return *existing.front();
    auto* app = parent.add_subcommand(std::string{word})->require_subcommand(0, 1);
    add_json_flag(*app);
    return *app;
}

void add_command(CLI::App& root, const Command& command, ParsedCommand& parsed) {
    auto* app = &root;
    for (const auto word : split(command.words, " ")) {
        app = &subcommand(*app, word);
    }
    app->description(std::string{command.summary});
    if (!command.examples.empty())
        app->footer("Examples:\n  " + join({command.examples.begin(), command.examples.end()}, "\n  "));

    for (const auto& parameter : command.parameters()) {
        if (parameter.info.use != Use::context) add_parameter(*app, parameter, parsed.params);
    }
    if (command.shows_progress) {
        app->add_flag_callback(
            "--progress", [&parsed] { parsed.progress = ProgressStyle::for_programs; },
            "Print progress and summary lines for programs to read.");
    }
}

/// Gives the file's name.
std::string leave_for_daemon(const Json& programs) {
    const auto text = compact_json(programs);
    const auto folder = protocol::Home::from_environment().programs_folder();
    auto name = hash_of(bytes_of(text));

    os::create_folders(folder, os::Access::owner_only);
    os::replace_file(folder / name, bytes_of(text), os::Access::owner_only);
    return name;
}

void add_context(ParsedCommand& parsed) {
    const auto parameters = parsed.command->parameters();
    if (!std::ranges::contains(parameters, "settings", [](const auto& one) { return one.info.name; })) return;
    auto settings = protocol::settings_from_environment();
    auto programs = Json::object();
    for (const auto* name : {"studiomdl", "wine"}) {
        if (settings.contains(name)) programs[name] = settings[name];
        settings.erase(name);
    }
    const auto folder = to_text(os::current_folder());
    for (const auto& parameter : parameters) {
        // JSON cannot carry a folder whose name is not UTF-8; absolute paths then still work.
        if (parameter.info.name == "cwd" && valid_utf8(folder) == folder) parsed.params["cwd"] = folder;
        if (parameter.info.name == "settings") parsed.params["settings"] = settings;
        if (parameter.info.name == "programs" && !programs.empty())
            parsed.params["programs"] = leave_for_daemon(programs);
    }
}

/// The words of the innermost command that was recognised.
std::string words_read(const CLI::App& app) {
    const auto inner = app.get_subcommands();
    return app.get_name() + (inner.empty() ? "" : ' ' + words_read(*inner.front()));
}

}  // namespace

std::string label_of(const Parameter& parameter) {
    return parameter.info.use == Use::option ? protocol::flag_of(parameter.info.name)
                                             : std::string{parameter.info.name};
}

std::string placeholder_of(const Parameter& parameter) {
    if (parameter.schema.contains("enum")) return join(parameter.schema["enum"], "|");
    return parameter.info.placeholder.empty() ? "" : fmt::format("<{}>", parameter.info.placeholder);
}

std::string help_of(const Parameter& parameter) {
    std::string help{parameter.info.help};
    if (const auto value = parameter.schema.value("default", Json{}); !value.empty() && !is_switch(parameter)) {
        const auto text = value.is_string() ? text_in(value) : compact_json(value);
        help += fmt::format(" Default: {}.", text == "." ? "the current folder" : text);
    }
    return help;
}

std::optional<ParsedCommand> parse_command_line(std::vector<std::string> words, std::span<const Command> commands) {
    CLI::App root{"Moves content in and out of Valve's Source engine.", "dh"};
    root.allow_windows_style_options(false);
    root.require_subcommand(0, 1);
    root.set_version_flag("--version", std::string{protocol::product_version()});
    add_json_flag(root);

    ParsedCommand parsed{.params = Json::object()};
    // Setting up every command would take longer than many a job.
    const auto is_typed = [&](const Command& command) {
        return std::ranges::contains(words, split(command.words, " ").front());
    };
    const bool starts_with_command = !words.empty() && std::ranges::contains(commands, words.front(), &Command::words);
    for (const auto& command : commands) {
        if (is_typed(command)) {
            if (command.reword != nullptr) command.reword(words);
            add_command(root, command, parsed);
        } else if (!starts_with_command) {
            add_command(root, {command.words, command.summary}, parsed);
        }
    }
    root.footer(overview);

    if (words.empty()) words.emplace_back("help");
    if (is_one_of(words.front(), {"build", "clean", "info", "init", "interactive", "validate", "watch"}))
        throw Error{Code::usage,
                    "dh {} belongs to DigitalHeaven's own CLI, which is also called dh. This is DigitalHeaven Source; "
                    "call it dhs to have both.",
                    words.front()};
    if (words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    std::ranges::reverse(words);
    try {
        root.parse(words);
    } catch (const CLI::Success& request) {
        root.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw Error{Code::usage, "{}; see {} --help.", error.what(), words_read(root)};
    }

    const auto typed = words_read(root);
    const auto command = std::ranges::find(commands, without_prefix(typed, "dh "), &Command::words);
    if (command == commands.end() || !command->run)
        throw Error{Code::usage, "{} needs a command after it; see {} --help.", typed, typed};
    parsed.command = &*command;
    add_context(parsed);
    return parsed;
}

}  // namespace dh::cli
