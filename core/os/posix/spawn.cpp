#include "core/os/posix/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace dh::os {

namespace {

std::vector<char*> pointers_to(std::span<const std::string> texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t index = 0; index < texts.size(); ++index)
        pointers[index] = const_cast<char*>(texts[index].c_str());
    return pointers;
}

}  // namespace

pid_t spawn(const Path& program, std::span<const std::string> arguments, std::span<const std::string> environment,
            const Spawning& how) {
    auto words = pointers_to(arguments);
    words.insert(words.begin(), const_cast<char*>(program.c_str()));

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        const int given = stream == STDIN_FILENO ? how.input : how.output;
        given < 0 ? posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0)
                  : posix_spawn_file_actions_adddup2(&files, given, stream);
    }
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&files, how.folder.c_str());

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    constexpr short resets = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    posix_spawnattr_setflags(&attributes, how.group ? resets | POSIX_SPAWN_SETPGROUP : resets | POSIX_SPAWN_SETSID);
    posix_spawnattr_setpgroup(&attributes, how.group.value_or(0));
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);

    pid_t id = 0;
    const int failure =
        posix_spawn(&id, program.c_str(), &files, &attributes, words.data(), pointers_to(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0)
        throw Error{how.failure, "Could not start {}: {}.", to_text(program), std::generic_category().message(failure)};
    return id;
}

std::vector<std::string> whole_environment() {
    std::vector<std::string> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
    return variables;
}

}  // namespace dh::os
