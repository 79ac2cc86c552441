#include "protocol/jobs.hpp"

#include "clients/cli/command.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

struct WatchOptions {
    std::optional<protocol::JobId> job;
};

constexpr auto fields(protocol::Of<WatchOptions> /*tag*/) {
    return std::tuple{
        protocol::Field{&WatchOptions::job,
                        {"job", "The job's id. Default: every job, until Ctrl-C.", protocol::Use::optional_argument}}};
}

void list_jobs(Invocation& invocation) {
    const auto json = invocation.ask("list.jobs", BusyStranger::talk_to);
    invocation.console.result(json);
    std::vector<std::vector<std::string>> rows{{"JOB", "STATE", "TIME", "METHOD", "ON"}};
    for (const auto& job : protocol::from_json<protocol::JobList>(json).jobs) {
        const auto state = job.step ? fmt::format("{} {}/{}", job.step->name, job.step->number, job.step->count)
                                    : std::string{name_of(job.state)};
        rows.push_back({std::to_string(job.id), state, fmt::format("{:.2f} s", job.seconds), job.method, job.title});
    }
    invocation.console.say_table(rows.size() > 1 ? rows : decltype(rows){{"No jobs yet."}});
}

[[noreturn]] void watch_all(Invocation& invocation, Connection& connection) {
    connection.call("progress.subscribe", {{"all", true}});
    auto& console = invocation.console;
    std::map<protocol::JobId, JobView> views;
    while (true) {
        const auto event = connection.next_event().value_or(protocol::Event{});
        const auto prefix = fmt::format("job {}: ", event.job);
        views.try_emplace(event.job, console, invocation.progress, prefix).first->second.show(event);
        console.result(protocol::to_json(event));
        if (!event.state) continue;
        console.say(
            fmt::format("{}{}{}", prefix, name_of(*event.state), event.error ? ": " + event.error->message : ""));
        views.erase(event.job);
    }
}

void watch(Invocation& invocation) {
    auto connection = connect(invocation.home, BusyStranger::talk_to);
    const auto job = protocol::from_json<WatchOptions>(invocation.params).job;
    if (!job) watch_all(invocation, connection);
    connection.call("progress.subscribe", invocation.params);
    invocation.console.result(invocation.watch_job(connection, *job));
    invocation.console.say(fmt::format("Job {} succeeded.", *job));
}

void cancel(Invocation& invocation) {
    const auto json = invocation.ask("job.cancel", BusyStranger::talk_to);
    const auto job = protocol::from_json<protocol::JobInfo>(json);
    const bool is_too_late = has_ended(job.state) && job.state != protocol::JobState::canceled;
    invocation.console.result(json);
    invocation.console.say(is_too_late ? fmt::format("Job {} had already {}.", job.id, name_of(job.state))
                                       : fmt::format("Canceled job {}.", job.id));
}

}  // namespace

std::vector<Command> job_commands() {
    return {
        {.words = "jobs",
         .summary = "List the daemon's jobs.",
         .examples = {"dh jobs", "dh jobs watch 3", "dh jobs cancel 3"},
         .run = list_jobs},
        {.words = "jobs watch",
         .summary = "Follow a job from its start, or every job. Ctrl-C leaves them running.",
         .examples = {"dh jobs watch", "dh jobs watch 3 --json"},
         .parameters = protocol::parameters_of<WatchOptions>,
         .shows_progress = true,
         .run = watch},
        {.words = "jobs cancel",
         .summary = "Cancel a job. What it would have replaced stays as it was.",
         .examples = {"dh jobs cancel 3"},
         .parameters = protocol::parameters_of<protocol::JobRef>,
         .run = cancel},
    };
}

}  // namespace dh::cli
