#pragma once

#include <optional>
#include <span>

#include "clients/cli/command.hpp"

namespace dh::cli {

struct ParsedCommand {
    const Command* command = nullptr;
    Json params;
    ProgressStyle progress = ProgressStyle::for_people;
};

/// Its flag, or an argument's name.
[[nodiscard]] std::string label_of(const protocol::Parameter& parameter);
[[nodiscard]] std::string placeholder_of(const protocol::Parameter& parameter);
[[nodiscard]] std::string help_of(const protocol::Parameter& parameter);

/// Makes flags of the commands' parameters. Nothing when it has printed help or the version; throws `usage`.
[[nodiscard]] std::optional<ParsedCommand> parse_command_line(std::vector<std::string> words,
                                                              std::span<const Command> commands);

}  // namespace dh::cli
