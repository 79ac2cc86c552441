#include "core/os/autostart.hpp"

#include "core/base/error.hpp"
#include "core/os/posix/user_units.hpp"
#include "core/os/process.hpp"

namespace dh::os {

namespace {

/// A desktop entry unescapes its value once as a string, and again as a command.
std::string desktop_word(std::string_view text) {
    std::string word = "\"";
    for (const char letter : text) {
        word += letter == '\\'                                    ? R"(\\\)"
                : letter == '%'                                   ? "%"
                : letter == '"' || letter == '`' || letter == '$' ? R"(\\)"
                                                                  : "";
        word += letter == '\n' ? R"(\n)" : std::string{letter};
    }
    return word + '"';
}

}  // namespace

std::string set_autostart(const std::string& name, const std::optional<Command>& command) {
    const auto file = config_folder() / "autostart" / to_path(name + ".desktop");
    const auto unit = command ? user_units::enable(name, *command) : user_units::disable(name);
    if (unit || !command) {
        remove_file(file);
        return to_text(unit.value_or(file));
    }
    auto line = desktop_word(to_text(command->program));
    for (const auto& argument : command->arguments) line += ' ' + desktop_word(argument);
    create_folders(file.parent_path());
    replace_file(file,
                 bytes_of(fmt::format("[Desktop Entry]\nType=Application\nName={}\nExec={} --detach\nNoDisplay=true\n",
                                      name, line)));
    return to_text(file);
}

void start_supervised(const std::string& name) {
    user_units::start(name);
}

}  // namespace dh::os
