#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/os/file.hpp"

namespace dh::os {

/// A program that outlives us and shares nothing with us: no handle, folder, console or process group.
class DetachedProcess {
public:
    /// Variables whose names start with `withheld_prefix` are left out of its environment.
    DetachedProcess(const Path& program, const std::vector<std::string>& arguments, std::string_view withheld_prefix);

    [[nodiscard]] bool has_exited() const;

private:
    std::int64_t id_ = 0;
    Handle handle_;
};

/// With the program that the user has for its kind. False where there is no desktop.
[[nodiscard]] bool show_on_desktop(const Path& file);

/// UTF-8, without the program's name.
[[nodiscard]] std::vector<std::string> arguments(int argc, char** argv);
/// Nothing when it is unset or empty.
[[nodiscard]] std::optional<std::string> environment_variable(std::string_view name);
[[nodiscard]] std::int64_t process_id();
[[nodiscard]] bool is_running(std::int64_t process);
[[nodiscard]] Path current_folder();
[[nodiscard]] std::optional<Path> find_on_path(const Path& name);
/// A program in the same folder as the running one, named without an extension.
[[nodiscard]] Path sibling_program(std::string_view name);

[[nodiscard]] Path home_folder();
[[nodiscard]] Path documents_folder();
/// Where programs keep this user's logs and other state.
[[nodiscard]] Path state_folder();
[[nodiscard]] Path config_folder();
/// Where programs that install for one user put themselves.
[[nodiscard]] Path data_folder();

enum class RegistryHive : bool { user, machine };
/// Nothing where there is no such value, or no registry.
[[nodiscard]] std::optional<std::string> registry_text(RegistryHive hive, std::string_view key, std::string_view value);

/// Fit for secrets.
[[nodiscard]] Buffer random_bytes(std::size_t count);

/// How much more the computer can give without swapping.
[[nodiscard]] std::uint64_t available_memory();
/// Makes the allocator keep freed blocks, since a job frees and needs large ones all the time.
void keep_freed_memory();
void return_freed_memory();

}  // namespace dh::os
