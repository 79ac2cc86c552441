#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/os/file.hpp"

/// What each system supplies to the portable half of core/os.
namespace dh::os::native {

/// `errno` or `GetLastError()` in words.
[[nodiscard]] std::string last_error();
/// How long ago a time of a `FileStamp` was.
[[nodiscard]] std::chrono::milliseconds age_of(std::int64_t ticks);
/// The last name of a path that exists, in the letter case that the disk has it in.
[[nodiscard]] Path name_on_disk(const Path& path);
/// In any letter case of any alphabet, as Windows compares the names of files.
[[nodiscard]] bool is_same_name(std::string_view one, std::string_view other);

/// Whether something has that name afterwards.
bool make_folder(const Path& folder, Access access);
/// An invalid handle on failure.
[[nodiscard]] Handle create_file(const Path& path, Access access);
/// Nothing on failure.
[[nodiscard]] std::optional<std::size_t> write_some(const Handle& file, Bytes bytes);
void flush(std::span<const Path> files);
[[nodiscard]] std::vector<FolderEntry> folder_entries(const Path& folder);

[[noreturn]] inline void throw_output_failed(std::string_view action, const Path& path) {
    const auto reason = last_error();
    throw Error{Code::output_failed, "Could not {} {}: {}.", action, to_text(path), reason};
}

[[noreturn]] inline void throw_unreadable(const Path& path) {
    const auto reason = last_error();
    throw Error{Code::file_unreadable, "Could not read {}: {}.", to_text(path), reason};
}

}  // namespace dh::os::native
