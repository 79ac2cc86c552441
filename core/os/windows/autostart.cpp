#include "core/os/autostart.hpp"

#include "core/base/error.hpp"
#include "core/os/windows/win32.hpp"

namespace dh::os {

std::string set_autostart(const std::string& name, const std::optional<Command>& command) {
    constexpr auto key = LR"(Software\Microsoft\Windows\CurrentVersion\Run)";
    const auto value = to_path(name);
    if (command) {
        const auto line = command_line_of(command->program, command->arguments) + L" --detach";
        const auto size = static_cast<DWORD>((line.size() + 1) * sizeof(wchar_t));
        if (RegSetKeyValueW(HKEY_CURRENT_USER, key, value.c_str(), REG_SZ, line.c_str(), size) != ERROR_SUCCESS)
            throw Error{Code::output_failed, "Windows did not let {} start at login.", name};
    } else {
        RegDeleteKeyValueW(HKEY_CURRENT_USER, key, value.c_str());
    }
    return "Task Manager's startup apps";
}

void start_supervised(const std::string& /*name*/) {}

}  // namespace dh::os
