#include "core/os/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "core/os/native.hpp"
#include "core/os/posix/descriptor.hpp"

namespace dh::os {

std::optional<FileLock> FileLock::try_acquire(const Path& file, Afterwards afterwards) {
    Handle handle{::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)};
    if (!handle && errno == ENOENT) return std::nullopt;
    if (!handle) native::throw_output_failed("write to", file.parent_path());
    if (::flock(descriptor(handle), LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK) return std::nullopt;
        native::throw_output_failed("lock", file);
    }
    // The last holder may have removed the file between our open and our lock.
    const auto locked = stamp_of(handle);
    const auto current = stamp_of(file);
    if (!locked || !current || locked->identity != current->identity) return std::nullopt;
    return FileLock{std::move(handle), file, afterwards};
}

bool FileLock::is_held(const Path& file) {
    const Handle handle{::open(file.c_str(), O_RDONLY | O_CLOEXEC)};
    return handle && ::flock(descriptor(handle), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

FileLock::~FileLock() {
    if (handle_ && afterwards_ == Afterwards::remove_file) remove_file(file_);
}

}  // namespace dh::os
