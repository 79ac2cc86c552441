#include "clients/cli/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/os/terminal.hpp"

namespace dh::cli {

namespace {

void write(std::FILE* stream, std::string_view text) {
    const bool is_written = std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
    if (!is_written && stream == stdout) throw Error{Code::output_failed, "Standard output could not be written."};
}

}  // namespace

Console::Console(bool json) : json_(json) {
    os::prepare_standard_streams();
    width_ = os::terminal_width();
}

void Console::print_line(std::FILE* stream, std::string_view line) {
    const auto status = status_;
    show_status({});
    write(stream, printable(line) + '\n');
    show_status(status);
}

void Console::say(std::string_view line) {
    if (!json_) print_line(stdout, line);
}

void Console::say_table(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text.append(printable(row[column])).append(widths[column] - row[column].size() + 2, ' ');
        }
        text.resize(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    if (!json_) write_bytes(text);
}

void Console::write_bytes(std::string_view bytes) {
    show_status({});
    write(stdout, bytes);
}

void Console::note(std::string_view line) {
    print_line(stderr, line);
}

void Console::result(const Json& json) {
    show_status({});
    if (json_) write(stdout, compact_json(json) + '\n');
}

void Console::show_status(std::string_view line) {
    if (!width_ || line == status_) return;
    status_ = line;
    // With wrapping off, a line that is too long is cut and can still be redrawn.
    write(stderr, fmt::format("\r\x1b[K\x1b[?7l{}\x1b[?7h", printable(line)));
}

}  // namespace dh::cli
