#pragma once

#include <functional>
#include <string>
#include <vector>

#include "clients/cli/console.hpp"
#include "clients/cli/job_view.hpp"
#include "clients/cli/launcher.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

/// One run of a command.
struct Invocation {
    Console& console;
    protocol::Home home;
    ProgressStyle progress = ProgressStyle::for_people;
    /// What the user gave, and the context for a command that takes it.
    Json params;

    /// Connects, and calls a method with `params`.
    [[nodiscard]] Json ask(std::string_view method, BusyStranger busy = BusyStranger::refuse) const;
    /// Shows the warnings of a result that has some.
    void warn(const Json& result) const;
    /// Starts a job and shows it to its end; Ctrl-C cancels it. Gives its result, or throws its error.
    [[nodiscard]] Json run_job(Connection& connection, std::string_view method, const Json& job_params) const;
    /// Connects, and does so with `params`.
    [[nodiscard]] Json run_job(std::string_view method) const;
    /// Shows a job that we are subscribed to, likewise.
    [[nodiscard]] Json watch_job(Connection& connection, protocol::JobId job) const;
};

struct Command {
    /// Such as `import source-map`.
    std::string_view words;
    std::string_view summary;
    std::vector<std::string_view> examples;
    /// A function, since only the command that is typed needs them.
    std::vector<protocol::Parameter> (*parameters)() = protocol::parameters_of<protocol::Nothing>;
    bool shows_progress = false;
    /// Empty for a word that only groups other commands.
    std::function<void(Invocation&)> run;
    /// Gets the command line before it is parsed.
    void (*reword)(std::vector<std::string>&) = nullptr;
};

/// `dh list maps`, which `dh import source-map --list` is too.
void list_maps(Invocation& invocation);

/// Runs the job and says how it went.
[[nodiscard]] Json export_avatar(Invocation& invocation, Connection& connection, const Json& params);

/// Gives where that is recorded.
std::string start_at_login(const protocol::Home& home, bool starts);

[[nodiscard]] std::vector<Command> all_commands();
[[nodiscard]] std::vector<Command> import_commands();
[[nodiscard]] std::vector<Command> avatar_commands();
[[nodiscard]] std::vector<Command> list_commands();
[[nodiscard]] std::vector<Command> file_commands();
[[nodiscard]] std::vector<Command> play_commands();
[[nodiscard]] std::vector<Command> compile_commands();
[[nodiscard]] std::vector<Command> convert_commands();
[[nodiscard]] std::vector<Command> studio_commands();
[[nodiscard]] std::vector<Command> addon_commands();
[[nodiscard]] std::vector<Command> job_commands();
[[nodiscard]] std::vector<Command> daemon_commands();
[[nodiscard]] std::vector<Command> setup_commands();
[[nodiscard]] std::vector<Command> reference_commands();

}  // namespace dh::cli
