#include <CLI/CLI.hpp>

#include <algorithm>

#include "core/os/process.hpp"
#include "core/os/terminal.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "daemon/server/server.hpp"
#include "protocol/json.hpp"

namespace dh::daemon {

namespace {

struct Arguments {
    std::string home;
    double idle_seconds = 0;
    bool detaches = false;
    /// Each job uses every core, so more at once only lets short ones past a long one.
    std::size_t jobs = std::max(2U, std::thread::hardware_concurrency() / 4);
};

void declare(CLI::App& app, Arguments& arguments) {
    app.set_version_flag("--version", std::string{protocol::product_version()});
    app.add_option("--home", arguments.home, "The state folder. Default: DH_HOME, or this user's usual place.");
    app.add_option("--idle-exit", arguments.idle_seconds, "Exit after this many seconds with no client and no job.")
        ->check(CLI::Range(0.0, 1e7));
    app.add_flag("--detach", arguments.detaches, "Go on in the background, with no window.");
    app.add_option("--jobs", arguments.jobs, "How many jobs run at once.")
        ->check(CLI::Range(1, 256))
        ->capture_default_str();
}

void run(const Arguments& arguments, Log& log) {
    const auto home = arguments.home.empty() ? protocol::Home::from_environment()
                                             : protocol::Home{os::current_folder() / to_path(arguments.home)};
    if (arguments.detaches) {
        const os::DetachedProcess daemon{
            os::sibling_program("dhd"),
            {"--home", to_text(home.folder), "--idle-exit", fmt::format("{}", arguments.idle_seconds), "--jobs",
             std::to_string(arguments.jobs)},
            "DH_HOME"};
        return;
    }
    Instance instance{home};
    log = Log{home.log_file()};
    os::keep_freed_memory();
    WarmState warm{.cache = store::Cache{home.cache_folder()}, .home = home};
    Service service{.home = home,
                    .settings = protocol::from_json<protocol::Settings>(protocol::settings_from_environment()),
                    .log = log,
                    .warm = warm,
                    .jobs{{.running = arguments.jobs}, log},
                    .record = {.pid = os::process_id(),
                               .version = std::string{protocol::product_version()},
                               .build = protocol::daemon_build(),
                               .token = make_token()}};
    const std::chrono::milliseconds idle_limit{std::llround(arguments.idle_seconds * 1000)};
    serve(service, instance, arguments.idle_seconds > 0 ? std::optional{idle_limit} : std::nullopt);
    log.info("stopped");
}

int main(std::vector<std::string> words) {
    os::prepare_standard_streams();
    CLI::App app{"The daemon behind dh, which starts it when it is needed.", "dhd"};
    Log log;
    try {
        Arguments arguments;
        declare(app, arguments);
        std::ranges::reverse(words);
        app.parse(words);
        run(arguments, log);
        return 0;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& exception) {
        const auto error = as_error(exception);
        log.error(error.what());
        fmt::print(stderr, "dhd: {}\n", error.what());
        return error.code() == Code::daemon_busy ? 3 : 1;
    }
}

}  // namespace

}  // namespace dh::daemon

int main(int argc, char** argv) {
    return dh::daemon::main(dh::os::arguments(argc, argv));
}
