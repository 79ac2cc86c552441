#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/text.hpp"

/// Files, without `<filesystem>`'s operations: those stop at 260 characters on Windows and give no stable error.
namespace dh::os {

enum class FileKind : std::uint8_t { file, folder, other };

/// Differs whenever the file was written or replaced.
struct FileStamp {
    FileKind kind = FileKind::file;
    std::uint64_t size = 0;
    std::int64_t modified = 0;  ///< In the system's own ticks.
    std::int64_t changed = 0;   ///< Unlike `modified`, no program can set it back.
    std::uint64_t identity = 0;

    bool operator==(const FileStamp&) const = default;

    /// False while the file could be written again within the same tick of its clock, and keep this stamp.
    [[nodiscard]] bool is_settled() const;
    [[nodiscard]] std::chrono::milliseconds age() const;
    [[nodiscard]] std::uint64_t digest() const;
    /// The digest, once it can be trusted.
    [[nodiscard]] std::optional<std::uint64_t> revision() const {
        return is_settled() ? std::optional{digest()} : std::nullopt;
    }
};

/// A file descriptor or a `HANDLE`.
class Handle {
public:
    static constexpr std::intptr_t invalid = -1;

    explicit Handle(std::intptr_t value = invalid) : value_(value) {}
    Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, invalid)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(value_, other.value_);
        return *this;
    }
    ~Handle();

    explicit operator bool() const { return value_ != invalid; }
    [[nodiscard]] std::intptr_t value() const { return value_; }

private:
    std::intptr_t value_;
};

/// Read by offset and never mapped: a mapped file that shrinks kills its reader.
class InputFile {
public:
    explicit InputFile(Path path);

    [[nodiscard]] const FileStamp& stamp() const { return stamp_; }
    /// Fills `out` or throws.
    void read_at(std::uint64_t offset, MutableBytes out) const;

private:
    [[nodiscard]] Handle open() const;
    [[nodiscard]] std::size_t read_some(std::uint64_t offset, MutableBytes out) const;

    Path path_;
    Handle handle_;
    FileStamp stamp_;
};

struct FolderEntry {
    std::string name;
    FileKind kind = FileKind::file;  ///< Of what a link points to.
};

enum class Access : bool { everyone, owner_only };

/// Replaces a file's content, a piece at a time. Throws `output_failed`.
class OutputFile {
public:
    explicit OutputFile(Path path, Access access = Access::everyone);

    void write(Bytes bytes, const std::stop_token& stop = {});

private:
    Path path_;
    Handle handle_;
};

/// The same, but written aside: the file appears whole at `commit`, or not at all.
class StagedFile {
public:
    explicit StagedFile(Path path, Access access = Access::everyone);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    /// Removes what killed processes had staged in a folder, of the files whose names begin with `name`.
    static void remove_abandoned(const Path& folder, std::string_view name = {});

    [[nodiscard]] const Path& path() const { return path_; }
    void write(Bytes bytes, const std::stop_token& stop = {}) { file_->write(bytes, stop); }
    void commit();

private:
    Path path_;
    Path part_;
    std::unique_ptr<OutputFile> file_;
};

[[nodiscard]] std::optional<FileStamp> stamp_of(const Handle& handle);
[[nodiscard]] std::optional<FileStamp> stamp_of(const Path& path);
[[nodiscard]] bool is_file(const Path& path);
[[nodiscard]] bool is_folder(const Path& path);
[[nodiscard]] bool is_link(const Path& path);
/// Sorted by name. A folder that cannot be read is empty.
[[nodiscard]] std::vector<FolderEntry> list_folder(const Path& folder);
/// What `relative` names below `folder`, with either slash, and in any letter case even on a disk that minds.
[[nodiscard]] std::optional<Path> find_ignoring_case(const Path& folder, std::string_view relative);
/// One spelling for each existing file, with links resolved.
[[nodiscard]] Path real_path(const Path& path);
[[nodiscard]] Buffer read_file(const Path& path);

/// These throw `output_failed`.
void write_file(const Path& path, Bytes bytes, Access access = Access::everyone, const std::stop_token& stop = {});
/// The same, but it appears whole or not at all.
void replace_file(const Path& path, Bytes bytes, Access access = Access::everyone, const std::stop_token& stop = {});
void create_folders(const Path& folder, Access access = Access::everyone);
/// Atomic, and replaces `to`.
void rename_file(const Path& from, const Path& to);
/// Throws when `rename_file` would fail because a program has the file open.
void require_replaceable(const Path& path);
/// Puts files on the disk in one go. That can wait for other programs' writes too, so a cancel stops the waiting.
void flush_files(std::vector<Path> files, const std::stop_token& stop);

/// Sets a file's modification time to now, if it can.
void touch(const Path& path);

/// These say whether they removed something.
bool remove_file(const Path& path);
bool remove_empty_folder(const Path& folder);
/// For a folder of ours, with all that it holds. It follows no link.
void remove_folder(const Path& folder);

}  // namespace dh::os
