#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_fwd.hpp"

namespace dh::cli {

/// All that `dh` prints. Text is made printable here, since most of it comes from files. With `--json`, standard
/// output gets the result and nothing else.
class Console {
public:
    explicit Console(bool json);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() { show_status({}); }

    [[nodiscard]] bool is_json() const { return json_; }
    /// Nothing unless standard error is a terminal.
    [[nodiscard]] std::optional<int> width() const { return width_; }

    /// A line for people, on standard output. Dropped with `--json`.
    void say(std::string_view line);
    /// Rows in aligned columns, said.
    void say_table(const std::vector<std::vector<std::string>>& rows);
    /// As they are, on standard output.
    void write_bytes(std::string_view bytes);
    /// A line on standard error.
    void note(std::string_view line);
    /// Printed only with `--json`.
    void result(const Json& json);
    /// The line at the bottom of a terminal, which the next one replaces.
    void show_status(std::string_view line);

private:
    void print_line(std::FILE* stream, std::string_view line);

    bool json_;
    std::optional<int> width_;
    std::string status_;
};

}  // namespace dh::cli
