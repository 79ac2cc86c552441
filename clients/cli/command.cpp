#include "clients/cli/command.hpp"

#include <algorithm>
#include <ranges>

#include "clients/cli/remote_error.hpp"

namespace dh::cli {

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    for (const auto& group : {studio_commands, import_commands, list_commands, avatar_commands, addon_commands,
                              file_commands, compile_commands, convert_commands, play_commands, job_commands,
                              daemon_commands, setup_commands, reference_commands})
        commands.append_range(std::views::as_rvalue(group()));
    return commands;
}

Json Invocation::ask(std::string_view method, BusyStranger busy) const {
    return connect(home, busy).call(method, params);
}

void Invocation::warn(const Json& result) const {
    for (const auto& warning : result.at("warnings"))
        console.note("warning: " + warning.at("message").get<std::string>());
}

Json Invocation::run_job(Connection& connection, std::string_view method, const Json& job_params) const {
    connection.catch_interrupt();
    return watch_job(connection, connection.call(method, job_params).at("job"));
}

Json Invocation::run_job(std::string_view method) const {
    auto connection = connect(home, BusyStranger::refuse);
    return run_job(connection, method, params);
}

Json Invocation::watch_job(Connection& connection, protocol::JobId job) const {
    JobView view{console, progress};
    while (true) {
        const auto event = connection.next_event();
        if (!event) {
            connection.call("job.cancel", {{"job", job}});
            continue;
        }
        view.show(*event);
        if (event->error) throw RemoteError{*event->error};
        if (event->result) return *event->result;
    }
}

}  // namespace dh::cli
