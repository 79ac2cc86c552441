#include "core/os/lock.hpp"

#include "core/os/native.hpp"
#include "core/os/windows/win32.hpp"

namespace dh::os {

// The lock is an open handle that shares nothing.
std::optional<FileLock> FileLock::try_acquire(const Path& file, Afterwards afterwards) {
    auto handle = open_file(file, GENERIC_READ | GENERIC_WRITE, 0, OPEN_ALWAYS);
    // A file that is being deleted denies access for a moment.
    for (int retries = 0; !handle && GetLastError() == ERROR_ACCESS_DENIED && retries < 5; ++retries) {
        Sleep(10);
        handle = open_file(file, GENERIC_READ | GENERIC_WRITE, 0, OPEN_ALWAYS);
    }
    if (handle) return FileLock{std::move(handle), file, afterwards};
    if (GetLastError() == ERROR_SHARING_VIOLATION || last_error_is_missing()) return std::nullopt;
    native::throw_output_failed("write to", file.parent_path());
}

bool FileLock::is_held(const Path& file) {
    const auto handle = open_file(file, GENERIC_READ, share_everything, OPEN_EXISTING);
    return !handle && GetLastError() == ERROR_SHARING_VIOLATION;
}

FileLock::~FileLock() {
    if (!handle_) return;
    handle_ = Handle{};
    // This fails, as it should, when the next holder is already in.
    if (afterwards_ == Afterwards::remove_file) remove_file(file_);
}

}  // namespace dh::os
