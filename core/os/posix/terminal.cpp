#include "core/os/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include "core/os/process.hpp"

namespace dh::os {

void prepare_standard_streams() {}

std::optional<int> terminal_width() {
    winsize size{};
    if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || environment_variable("TERM") == "dumb") return std::nullopt;
    return size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace dh::os
