#include "core/os/process.hpp"

#include <malloc.h>
#include <pwd.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <system_error>

#include "core/os/native.hpp"
#include "core/os/posix/spawn.hpp"

namespace dh::os {

namespace {

Path xdg_folder(std::string_view variable, const char* below_home) {
    const auto folder = to_path(environment_variable(variable).value_or(""));
    return folder.is_absolute() ? folder : home_folder() / below_home;
}

}  // namespace

DetachedProcess::DetachedProcess(const Path& program, const std::vector<std::string>& arguments,
                                 std::string_view withheld_prefix) {
    auto environment = whole_environment();
    std::erase_if(environment, [&](const std::string& variable) { return variable.starts_with(withheld_prefix); });
    id_ = spawn(program, arguments, environment, {.failure = Code::daemon_unreachable});
}

bool DetachedProcess::has_exited() const {
    return ::waitpid(static_cast<pid_t>(id_), nullptr, WNOHANG) != 0;
}

bool show_on_desktop(const Path& file) {
    if (!environment_variable("DISPLAY") && !environment_variable("WAYLAND_DISPLAY")) return false;
    const auto opener = find_on_path("xdg-open");
    return opener && spawn(*opener, std::array{to_text(file)}, whole_environment(), {}) > 0;
}

std::vector<std::string> arguments(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

std::optional<std::string> environment_variable(std::string_view name) {
    const char* value = std::getenv(std::string{name}.c_str());
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

std::int64_t process_id() {
    return ::getpid();
}

bool is_running(std::int64_t process) {
    // A killed process keeps its number until it is reaped, but not its program.
    std::error_code error;
    std::ignore = std::filesystem::read_symlink(fmt::format("/proc/{}/exe", process), error);
    return error != std::errc::no_such_file_or_directory;
}

Path current_folder() {
    std::error_code error;
    auto folder = std::filesystem::current_path(error);
    if (error) throw Error{Code::file_missing, "The current folder no longer exists."};
    return folder;
}

Path sibling_program(std::string_view name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

Path home_folder() {
    if (const auto home = environment_variable("HOME")) return *home;
    const passwd* user = ::getpwuid(::getuid());
    return user != nullptr ? user->pw_dir : "/";
}

Path documents_folder() {
    return xdg_folder("XDG_DOCUMENTS_DIR", "Documents");
}

Path state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

Path config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

Path data_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

std::optional<std::string> registry_text(RegistryHive /*hive*/, std::string_view /*key*/, std::string_view /*value*/) {
    return std::nullopt;
}

Buffer random_bytes(std::size_t count) {
    Buffer bytes(count);
    if (::getentropy(bytes.data(), count) != 0) {
        throw Error{Code::internal, "The system gave no random bytes: {}.", native::last_error()};
    }
    return bytes;
}

std::uint64_t available_memory() {
    std::ifstream figures{"/proc/meminfo"};
    for (std::string word; figures >> word;) {
        if (std::uint64_t kilobytes = 0; word == "MemAvailable:" && figures >> kilobytes) return kilobytes << 10;
    }
    return UINT64_MAX;
}

void keep_freed_memory() {
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    // Each thread's arena keeps up to this much even when idle: malloc_trim does not reach it.
    ::mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

void return_freed_memory() {
    ::malloc_trim(0);
}

}  // namespace dh::os
