#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/archive/blob.hpp"
#include "core/base/progress.hpp"
#include "core/os/lock.hpp"
#include "core/store/index.hpp"

namespace dh::store {

struct FileCounts {
    std::size_t written = 0;
    std::size_t unchanged = 0;
    std::size_t kept = 0;  ///< Left alone because they are the user's.
    std::size_t removed = 0;
};

[[nodiscard]] std::string describe(const FileCounts& files);

enum class Holder : std::uint8_t { nobody, us, user };

/// Without an index nothing of ours stays in the folder, and no file there is ever known as ours again.
enum class Indexing : bool { off, on };

/// One transaction on a folder that the user also works in. Files are staged as they are made, and nothing that the
/// user sees changes before `commit`. A file is replaced or removed only while it holds the bytes that we wrote.
///
/// Paths are relative, with forward slashes, and `safe_path`s. `is_current` and `put` are safe from any thread.
class OutputFolder {
public:
    /// Waits for the folder's lock. Open several in the order of their paths, or two jobs can wait for each other.
    OutputFolder(const Path& root, Progress& progress, Indexing indexing = Indexing::on);
    /// With its index in a folder under `indices`. That is for an addon, which gmad packs only without strange files.
    OutputFolder(const Path& root, Progress& progress, const Path& indices);
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    ~OutputFolder();

    /// Whether a path is, or is inside, one of the transaction's own.
    [[nodiscard]] static bool is_reserved(std::string_view path) { return path.starts_with(".import-"); }

    [[nodiscard]] const Path& root() const { return root_; }
    [[nodiscard]] Path full_path(std::string_view path) const { return (root_ / to_path(path)).make_preferred(); }
    /// As it stood when the folder was opened.
    [[nodiscard]] const Index& index() const { return index_; }
    [[nodiscard]] Holder holder_of(std::string_view path) const { return inspect(path).holder; }

    [[nodiscard]] bool holds(std::string_view path, const Hash& hash) const { return inspect(path).hash == hash; }

    /// Whether the file is already what `key` makes. If so it counts as put.
    bool is_current(const std::string& path, const Hash& key);
    /// Files appear in the order in which they were put.
    void put(const std::string& path, Bytes bytes, const Hash& key = {});
    /// For a file that may be too large to hold.
    void put(const std::string& path, const archive::Blob& content);
    /// For the one file that the user named as the output: it is replaced whoever wrote it.
    void overwrite(const std::string& path, const archive::Blob& content);
    /// Replaces the user's file `was` with the same and something more. It stays the user's.
    void amend(const std::string& path, Bytes was, Bytes amended);
    /// Those of `paths` that are left as the user has them.
    [[nodiscard]] const std::set<std::string>& kept_paths() const { return kept_paths_; }
    /// Whether it is among `paths`.
    [[nodiscard]] bool has_put(const std::string& path) const;
    /// Of a file that no import needs any more. It goes only if it is still ours.
    void discard(const std::string& path);
    /// Keeps `claim` from dropping a file.
    void spare(const std::string& path) { spared_paths_.insert(path); }
    /// A digest of the stamps of `files`, which differs once any of them is written, replaced or removed.
    [[nodiscard]] static Hash stamps_of(std::span<const Path> files);
    /// In full: every path put so far.
    [[nodiscard]] std::vector<Path> full_paths() const;
    [[nodiscard]] static Path index_in(const Path& root);
    /// Every path put so far, in order of name.
    [[nodiscard]] std::vector<std::string> paths() const;

    /// Records `files` as the import `name`, and drops what only its previous import had.
    void claim(const std::string& name, const Origin& origin, std::set<std::string> files);
    /// The same for all that was put.
    void claim(const std::string& name, const Origin& origin) { claim(name, origin, put_paths_); }
    /// What the previous import `name` alone had, and has not been put again.
    [[nodiscard]] std::vector<std::string> left_behind(const std::string& name) const;
    /// Records it likewise, but keeps what `name` had before.
    void extend_claim(const std::string& name, const Origin& origin);

    /// Publishes the folders in order, after one flush. Whenever this is cut off, each file is whole, old or new, and
    /// the next transaction knows both as ours.
    static FileCounts commit(std::span<OutputFolder* const> folders);

private:
    struct OnDisk {
        Holder holder = Holder::nobody;
        Hash hash;
        std::optional<os::FileStamp> stamp;
    };

    struct Change {
        std::string path;
        Path staged;  ///< Empty for a removal.
        std::optional<os::FileStamp> replaces;
    };

    OutputFolder(Path root, Progress& progress, Indexing indexing, Path index_folder);

    [[nodiscard]] OnDisk inspect(std::string_view path) const;
    void recover();
    template <class Content>
    void write(const std::string& path, const Content& content, const Index::File& file, const OnDisk& disk);
    [[nodiscard]] Path next_staged_path();
    [[nodiscard]] Path stage(Bytes bytes);
    [[nodiscard]] Path stage(const archive::Blob& content);
    [[nodiscard]] Path stage_index(const Index& index) const;
    void keep_users_file(const std::string& path);
    void prepare_targets() const;
    void publish();
    void apply(const Change& change);

    Path root_;
    Path index_folder_;
    Progress& progress_;
    Indexing indexing_;
    std::vector<Path> created_folders_;
    std::optional<os::FileLock> lock_;
    Index index_;

    mutable std::mutex mutex_;
    Index next_index_;
    std::set<std::string> put_paths_;
    std::set<std::string> kept_paths_;
    std::set<std::string> spared_paths_;
    std::vector<Change> changes_;
    std::size_t staged_count_ = 0;
    Path staged_index_;
    FileCounts counts_;
};

}  // namespace dh::store
