#include "core/os/process.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "core/os/native.hpp"

namespace dh::os {

namespace {

Path xdg_folder(std::string_view variable, const char* below_home) {
    const auto folder = to_path(environment_variable(variable).value_or(""));
    return folder.is_absolute() ? folder : home_folder() / below_home;
}

}  // namespace

DetachedProcess::DetachedProcess(const Path& program, const std::vector<std::string>& arguments,
                                 std::string_view withheld_prefix) {
    std::vector<char*> argv{const_cast<char*>(program.c_str())};
    for (const auto& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
    argv.push_back(nullptr);

    std::vector<char*> environment;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view{*variable}.starts_with(withheld_prefix)) environment.push_back(*variable);
    }
    environment.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&files, "/");

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);

    pid_t id = 0;
    const int failure = posix_spawn(&id, program.c_str(), &files, &attributes, argv.data(), environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) {
        throw Error{Code::daemon_unreachable, "Could not start {}: {}.", to_text(program),
                    std::generic_category().message(failure)};
    }
    id_ = id;
}

bool DetachedProcess::has_exited() const {
    return ::waitpid(static_cast<pid_t>(id_), nullptr, WNOHANG) != 0;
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

void keep_freed_memory() {
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    // Each thread's arena keeps up to this much even when idle: malloc_trim does not reach it.
    ::mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

void return_freed_memory() {
    ::malloc_trim(0);
}

}  // namespace dh::os
