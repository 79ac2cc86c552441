#include "core/os/file.hpp"

#include <boost/nowide/convert.hpp>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cwchar>
#include <set>
#include <system_error>

#include "core/os/native.hpp"
#include "core/os/posix/descriptor.hpp"

namespace dh::os {

namespace {

std::int64_t nanoseconds(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U +
                                     static_cast<std::uint64_t>(time.tv_nsec));
}

FileStamp to_stamp(const struct stat& status) {
    const auto kind = S_ISREG(status.st_mode)   ? FileKind::file
                      : S_ISDIR(status.st_mode) ? FileKind::folder
                                                : FileKind::other;
    return {kind, static_cast<std::uint64_t>(status.st_size), nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
            status.st_ino};
}

struct CloseFolder {
    void operator()(DIR* folder) const { ::closedir(folder); }
};

}  // namespace

std::string native::last_error() {
    return std::generic_category().message(errno);
}

std::chrono::milliseconds native::age_of(std::int64_t ticks) {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()) - milliseconds{ticks / 1'000'000};
}

Path native::name_on_disk(const Path& path) {
    return path.filename();
}

bool native::is_same_name(std::string_view one, std::string_view other) {
    static const locale_t unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (equals_ignoring_case(one, other)) return true;
    if (unicode == nullptr || one.size() != other.size() || valid_utf8(one) != one) return false;
    return ::wcscasecmp_l(boost::nowide::widen(one).c_str(), boost::nowide::widen(other).c_str(), unicode) == 0;
}

bool is_link(const Path& path) {
    struct stat status{};
    return ::lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

bool native::make_folder(const Path& folder, Access access) {
    return ::mkdir(folder.c_str(), access == Access::owner_only ? 0700 : 0777) == 0 || errno == EEXIST;
}

std::vector<FolderEntry> native::folder_entries(const Path& folder) {
    std::vector<FolderEntry> entries;
    const std::unique_ptr<DIR, CloseFolder> listing{::opendir(folder.c_str())};
    if (!listing) return entries;
    while (const dirent* entry = ::readdir(listing.get())) {
        if (entry->d_type == DT_REG || entry->d_type == DT_DIR) {
            entries.push_back({entry->d_name, entry->d_type == DT_REG ? FileKind::file : FileKind::folder});
        } else if (const auto target = stamp_of(folder / entry->d_name)) {
            entries.push_back({entry->d_name, target->kind});
        }
    }
    return entries;
}

Handle::~Handle() {
    if (*this) ::close(descriptor(*this));
}

Handle InputFile::open() const {
    // Without O_NONBLOCK, opening a pipe waits for its writer.
    Handle handle{::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (handle) return handle;
    if (errno == ENOENT || errno == ENOTDIR) throw Error{Code::file_missing, "There is no file {}.", to_text(path_)};
    native::throw_unreadable(path_);
}

std::size_t InputFile::read_some(std::uint64_t offset, MutableBytes out) const {
    const auto count =
        TEMP_FAILURE_RETRY(::pread(descriptor(handle_), out.data(), out.size(), static_cast<off_t>(offset)));
    if (count < 0) native::throw_unreadable(path_);
    return static_cast<std::size_t>(count);
}

std::optional<FileStamp> stamp_of(const Handle& handle) {
    struct stat status{};
    if (::fstat(descriptor(handle), &status) != 0) return std::nullopt;
    return to_stamp(status);
}

std::optional<FileStamp> stamp_of(const Path& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return to_stamp(status);
}

Path real_path(const Path& path) {
    std::error_code error;
    auto real = std::filesystem::canonical(path, error);
    return error ? path.lexically_normal() : real;
}

Handle native::create_file(const Path& path, Access access) {
    return Handle{::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW,
                         access == Access::owner_only ? 0600 : 0666)};
}

std::optional<std::size_t> native::write_some(const Handle& file, Bytes bytes) {
    const auto count = TEMP_FAILURE_RETRY(::write(descriptor(file), bytes.data(), bytes.size()));
    return count < 0 ? std::nullopt : std::optional<std::size_t>{count};
}

void rename_file(const Path& from, const Path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) native::throw_output_failed("write", to);
}

void require_replaceable(const Path& /*path*/) {}

void native::flush(std::span<const Path> files) {
    std::set<Path> folders;
    for (const auto& file : files) folders.insert(file.parent_path());
    std::set<dev_t> flushed_devices;
    for (const auto& folder : folders) {
        const Handle handle{::open(folder.c_str(), O_RDONLY | O_CLOEXEC)};
        struct stat status{};
        if (!handle || ::fstat(descriptor(handle), &status) != 0) native::throw_output_failed("flush", folder);
        if (!flushed_devices.insert(status.st_dev).second) continue;
        if (::syncfs(descriptor(handle)) != 0) native::throw_output_failed("flush", folder);
    }
}

void touch(const Path& path) {
    ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
}

bool remove_file(const Path& path) {
    return ::unlink(path.c_str()) == 0;
}

bool remove_empty_folder(const Path& folder) {
    return ::rmdir(folder.c_str()) == 0;
}

}  // namespace dh::os
