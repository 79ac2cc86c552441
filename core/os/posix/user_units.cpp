#include "core/os/posix/user_units.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "core/base/error.hpp"
#include "core/base/hash.hpp"
#include "core/os/process.hpp"

namespace dh::embedded {
std::string_view service_unit();
std::string_view socket_unit();
}  // namespace dh::embedded

namespace dh::os::user_units {

namespace {

Path unit_file(const std::string& name) {
    return config_folder() / "systemd" / "user" / to_path(name);
}

bool systemctl(std::vector<std::string> words) {
    const auto program = find_on_path("systemctl");
    if (!program) return false;
    words.insert(words.begin(), "--user");
    ChildProcess child{{*program, std::move(words), "/"}};
    while (!child.exit_code()) std::ignore = child.read(std::chrono::milliseconds{10});
    return child.exit_code() == 0;
}

std::string unit_word(std::string_view text) {
    std::string word = "\"";
    for (const char letter : text) {
        word += letter == '%' ? "%" : letter == '"' || letter == '\\' ? "\\" : "";
        word += letter == '\n' ? R"(\n)" : std::string{letter};
    }
    return word + '"';
}

/// The packaged unit under another name, with one setting changed.
void write_unit(const std::string& name, std::string_view ending, std::string_view packaged, const std::string& key,
                std::string_view value) {
    auto unit = boost::replace_all_copy(std::string{packaged}, "digitalheaven-source.socket", name + ".socket");
    const auto start = unit.find(key) + key.size();
    unit.replace(start, unit.find('\n', start) - start, value);
    const auto file = unit_file(fmt::format("{}{}", name, ending));
    create_folders(file.parent_path());
    replace_file(file, bytes_of(unit));
}

}  // namespace

std::optional<Path> enable(const std::string& name, const Command& command) {
    if (!environment_variable("XDG_RUNTIME_DIR") || !systemctl({"show-environment"})) return std::nullopt;
    // The colon turns off the expansion of variables.
    auto line = ':' + unit_word(to_text(command.program));
    for (const auto& argument : command.arguments) line += ' ' + unit_word(argument);
    // Each user and state folder gets a port of its own, below those that Steam uses and the system hands out.
    const auto port = 20'000 + std::stoul(hash_of(bytes_of(line)).substr(0, 6), nullptr, 16) % 7000;
    write_unit(name, ".service", embedded::service_unit(), "ExecStart=", line);
    write_unit(name, ".socket", embedded::socket_unit(), "ListenStream=", fmt::format("127.0.0.1:{}", port));
    if (!systemctl({"enable", name + ".service"})) {
        disable(name);
        return std::nullopt;
    }
    systemctl({"start", name + ".socket"});
    return unit_file(name + ".service");
}

std::optional<Path> disable(const std::string& name) {
    if (!is_file(unit_file(name + ".service")) && !is_link(unit_file("default.target.wants/" + name + ".service")))
        return std::nullopt;
    // A daemon that runs keeps its jobs.
    systemctl({"stop", name + ".socket"});
    systemctl({"disable", name + ".service"});
    for (const auto* ending : {".service", ".socket"}) remove_file(unit_file(name + ending));
    return unit_file(name + ".service");
}

void start(const std::string& name) {
    if (is_link(unit_file("sockets.target.wants/" + name + ".socket"))) systemctl({"start", name + ".service"});
}

}  // namespace dh::os::user_units
