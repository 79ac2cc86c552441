#include "clients/cli/command.hpp"
#include "core/os/autostart.hpp"
#include "core/os/process.hpp"
#include "protocol/doctor.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

void doctor(Invocation& invocation) {
    const auto json = invocation.ask("daemon.doctor");
    invocation.warn(json);
    invocation.console.result(json);
    std::vector<std::vector<std::string>> rows;
    for (const auto& finding : protocol::from_json<protocol::Diagnosis>(json).findings) {
        rows.push_back({finding.subject, finding.found ? "found" : "missing", finding.detail});
        if (finding.advice) rows.push_back({"", "", *finding.advice});
    }
    invocation.console.say_table(rows);
}

void switch_autostart(Invocation& invocation, bool starts) {
    const auto place = start_at_login(invocation.home, starts);
    invocation.console.result({{"autostart", starts}, {"place", place}});
    invocation.console.say(starts ? fmt::format("The daemon now starts when you log in. That is set in {}.", place)
                                  : "The daemon no longer starts when you log in.");
}

}  // namespace

std::string start_at_login(const protocol::Home& home, bool starts) {
    const os::Command daemon{os::sibling_program("dhd"), {"--home", to_text(home.folder)}};
    return os::set_autostart(home.service_name(), starts ? std::optional{daemon} : std::nullopt);
}

std::vector<Command> setup_commands() {
    return {{.words = "doctor",
             .summary = "Say which games, tools and folders were found, and what to do about the rest.",
             .examples = {"dh doctor"},
             .parameters = protocol::parameters_of<protocol::DoctorOptions>,
             .run = doctor},
            {.words = "autostart", .summary = "Start the daemon when you log in, or not."},
            {.words = "autostart on",
             .summary = "Start the daemon when you log in.",
             .examples = {"dh autostart on"},
             .run = [](Invocation& invocation) { switch_autostart(invocation, true); }},
            {.words = "autostart off",
             .summary = "Start it only when a command needs it.",
             .examples = {"dh autostart off"},
             .run = [](Invocation& invocation) { switch_autostart(invocation, false); }}};
}

}  // namespace dh::cli
