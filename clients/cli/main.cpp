#include <algorithm>

#include "clients/cli/command_line.hpp"
#include "clients/cli/remote_error.hpp"
#include "core/os/process.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

int report(const protocol::Failure& failure, Console& console) {
    if (console.is_json() && std::ferror(stdout) == 0) {
        console.result({{"error", protocol::to_json(failure)}});
    } else {
        console.note("error: " + failure.message);
    }
    return failure.code == name_of(Code::usage) || failure.code == name_of(Code::invalid_params) ? 2 : 1;
}

int main(const std::vector<std::string>& words) {
    // Known before parsing, since a usage error must come as JSON too.
    Console console{std::ranges::contains(words, "--json")};
    try {
        const auto commands = all_commands();
        if (auto parsed = parse_command_line(words, commands)) {
            Invocation invocation{console, protocol::Home::from_environment(), parsed->progress,
                                  std::move(parsed->params)};
            parsed->command->run(invocation);
        }
        return 0;
    } catch (const RemoteError& error) {
        return report(error.failure(), console);
    } catch (const std::exception& exception) {
        return report(protocol::failure_of(as_error(exception)), console);
    }
}

}  // namespace

}  // namespace dh::cli

int main(int argc, char** argv) {
    return dh::cli::main(dh::os::arguments(argc, argv));
}
