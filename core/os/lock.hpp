#pragma once

#include <optional>

#include "core/os/file.hpp"

namespace dh::os {

/// Excludes other threads and other processes, and is released however its holder ends.
class FileLock {
public:
    enum class Afterwards : bool { keep_file, remove_file };

    /// Nothing when someone else holds it, or when its folder is gone.
    [[nodiscard]] static std::optional<FileLock> try_acquire(const Path& file, Afterwards afterwards);
    /// Asking is itself a brief shared hold, which can fail a `try_acquire` but never another `is_held`.
    [[nodiscard]] static bool is_held(const Path& file);

    FileLock(FileLock&&) noexcept = default;
    FileLock& operator=(FileLock&&) = delete;
    ~FileLock();

private:
    FileLock(Handle handle, Path file, Afterwards afterwards)
        : handle_(std::move(handle)), file_(std::move(file)), afterwards_(afterwards) {}

    Handle handle_;
    Path file_;
    Afterwards afterwards_;
};

}  // namespace dh::os
