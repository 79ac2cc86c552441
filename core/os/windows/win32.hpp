#pragma once

#include <windows.h>

#include <functional>
#include <string>

#include "core/os/file.hpp"

namespace dh::os {

[[nodiscard]] inline HANDLE win32(const Handle& handle) {
    return reinterpret_cast<HANDLE>(handle.value());
}

[[nodiscard]] inline Handle adopt(HANDLE handle) {
    return Handle{reinterpret_cast<std::intptr_t>(handle)};
}

/// The `\\?\` form, which has no length limit.
[[nodiscard]] std::wstring extended(const Path& path);

[[nodiscard]] std::wstring command_line_of(const Path& program, const std::vector<std::string>& arguments);
/// A block of our variables, each of which is asked about as `name=value`.
[[nodiscard]] std::wstring environment_without(const std::function<bool(std::string_view)>& is_left_out);

constexpr DWORD share_everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[nodiscard]] inline Handle open_file(const Path& path, DWORD access, DWORD sharing, DWORD disposition,
                                      SECURITY_ATTRIBUTES* security = nullptr) {
    return adopt(CreateFileW(extended(path).c_str(), access, sharing, security, disposition, FILE_FLAG_BACKUP_SEMANTICS,
                             nullptr));
}

[[nodiscard]] inline bool last_error_is_missing() {
    return GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND;
}

}  // namespace dh::os
