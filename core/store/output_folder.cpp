#include "core/store/output_folder.hpp"

#include <algorithm>
#include <thread>

#include "core/archive/blob.hpp"
#include "core/base/parallel.hpp"

namespace dh::store {

namespace {

constexpr auto index_name = ".import-index.json";
/// The next index, in place while files are being moved.
constexpr auto journal_name = ".import-journal.json";
constexpr auto lock_name = ".import-lock";
constexpr auto staging_name = ".import-staging";
constexpr std::chrono::milliseconds lock_poll_interval{2};

std::vector<Path> missing_folders(const Path& innermost) {
    std::vector<Path> missing;
    for (auto folder = innermost; folder.has_relative_path() && !os::stamp_of(folder); folder = folder.parent_path()) {
        missing.push_back(folder);
    }
    return missing;
}

/// The same however the folder is spelled, and before it is made.
Hash name_for(const Path& folder) {
    const auto missing = missing_folders(folder);
    const auto existing = missing.empty() ? folder : missing.back().parent_path();
    const auto real = os::real_path(existing);
    return hash_of(bytes_of(to_text(missing.empty() ? real : real / folder.lexically_relative(existing))));
}

os::FileLock wait_for_lock(const Path& root, Progress& progress) {
    for (bool is_first = true;; is_first = false) {
        throw_if_canceled(progress.stop());
        // Each time, because a job that fails takes away the empty folder it made.
        os::create_folders(root);
        if (auto lock = os::FileLock::try_acquire(root / lock_name, os::FileLock::Afterwards::remove_file)) {
            return std::move(*lock);
        }
        if (is_first) progress.waiting_for("another job in " + to_text(root));
        std::this_thread::sleep_for(lock_poll_interval);
    }
}

}  // namespace

std::string describe(const FileCounts& files) {
    auto text = fmt::format("{} written, {} unchanged", counted(files.written, "file"), files.unchanged);
    if (files.kept > 0) text += fmt::format(", {} kept as edited", files.kept);
    if (files.removed > 0) text += fmt::format(", {} removed", files.removed);
    return text;
}

OutputFolder::OutputFolder(const Path& root, Progress& progress, Indexing indexing)
    : OutputFolder(root, progress, indexing, root) {}

OutputFolder::OutputFolder(const Path& root, Progress& progress, const Path& indices)
    : OutputFolder(root, progress, Indexing::on, indices / name_for(root)) {}

OutputFolder::OutputFolder(Path root, Progress& progress, Indexing indexing, Path index_folder)
    : root_(std::move(root)),
      index_folder_(std::move(index_folder)),
      progress_(progress),
      indexing_(indexing),
      created_folders_(missing_folders(root_)),
      lock_(wait_for_lock(root_, progress)) {
    os::remove_folder(root_ / staging_name);
    if (indexing_ == Indexing::off) return;
    index_ = read_index(index_folder_ / index_name).value_or(Index{});
    recover();
    next_index_ = index_;
}

OutputFolder::~OutputFolder() {
    for (const auto& folder : {root_, index_folder_}) os::remove_folder(folder / staging_name);
    lock_.reset();
    for (const auto& folder : created_folders_) os::remove_empty_folder(folder);
}

void OutputFolder::recover() {
    const auto journal = read_index(index_folder_ / journal_name);
    if (!journal) return;
    for (const auto& [path, file] : journal->files) {
        if (inspect(path).hash == file.hash) index_.files[path] = file;
    }
    for (auto [name, entry] : journal->imports) {
        entry.files.merge(index_.imports[name].files);
        index_.imports[name] = std::move(entry);
    }
    const auto staged = stage_index(index_);
    os::flush_files({staged}, progress_.stop());
    os::rename_file(staged, index_folder_ / index_name);
    os::remove_file(index_folder_ / journal_name);
}

OutputFolder::OnDisk OutputFolder::inspect(std::string_view path) const {
    const auto file = full_path(path);
    OnDisk disk{.stamp = os::stamp_of(file)};
    if (!disk.stamp) return disk;
    disk.holder = Holder::user;
    if (disk.stamp->kind != os::FileKind::file) return disk;
    disk.hash = archive::Blob::of_file(file, to_text(file)).hash(progress_.stop());
    const auto written = index_.files.find(path);
    if (written != index_.files.end() && written->second.hash == disk.hash) disk.holder = Holder::us;
    return disk;
}

bool OutputFolder::is_current(const std::string& path, const Hash& key) {
    const auto written = index_.files.find(path);
    if (written == index_.files.end() || written->second.key != key || holder_of(path) != Holder::us) return false;
    const std::scoped_lock lock{mutex_};
    if (put_paths_.insert(path).second) ++counts_.unchanged;
    return true;
}

void OutputFolder::put(const std::string& path, Bytes bytes, const Hash& key) {
    write(path, bytes, {hash_of(bytes), key}, inspect(path));
}

void OutputFolder::put(const std::string& path, const archive::Blob& content) {
    write(path, content, {content.hash(progress_.stop())}, inspect(path));
}

void OutputFolder::overwrite(const std::string& path, const archive::Blob& content) {
    auto disk = inspect(path);
    disk.holder = Holder::us;
    write(path, content, {content.hash(progress_.stop())}, disk);
}

void OutputFolder::amend(const std::string& path, Bytes was, Bytes amended) {
    const auto disk = inspect(path);
    const auto staged = disk.hash == hash_of(was) && disk.hash != hash_of(amended) ? stage(amended) : Path{};
    const std::scoped_lock lock{mutex_};
    put_paths_.insert(path);
    if (staged.empty()) {
        ++counts_.kept;
    } else {
        changes_.push_back({path, staged, disk.stamp});
    }
}

template <class Content>
void OutputFolder::write(const std::string& path, const Content& content, const Index::File& file, const OnDisk& disk) {
    const bool unchanged = disk.hash == file.hash;
    const bool kept = !unchanged && disk.holder == Holder::user;
    const auto staged = unchanged || kept ? Path{} : stage(content);

    const std::scoped_lock lock{mutex_};
    if (!put_paths_.insert(path).second) throw Error{Code::internal, "Two different files are both named {}.", path};
    if (kept) {
        keep_users_file(path);
        return;
    }
    next_index_.files[path] = file;
    if (unchanged) {
        ++counts_.unchanged;
    } else {
        changes_.push_back({path, staged, disk.stamp});
    }
}

Path OutputFolder::next_staged_path() {
    const auto staging = root_ / staging_name;
    const std::scoped_lock lock{mutex_};
    if (staged_count_ == 0) os::create_folders(staging);
    return staging / std::to_string(staged_count_++);
}

Path OutputFolder::stage(Bytes bytes) {
    auto staged = next_staged_path();
    os::write_file(staged, bytes, os::Access::everyone, progress_.stop());
    return staged;
}

Path OutputFolder::stage(const archive::Blob& content) {
    auto staged = next_staged_path();
    os::OutputFile file{staged};
    content.stream(progress_.stop(), [&](Bytes piece) {
        file.write(piece);
        return true;
    });
    return staged;
}

Path OutputFolder::stage_index(const Index& index) const {
    auto staged = index_folder_ / staging_name / "index";
    os::create_folders(staged.parent_path());
    os::write_file(staged, bytes_of(index_text(index)));
    return staged;
}

void OutputFolder::keep_users_file(const std::string& path) {
    ++counts_.kept;
    kept_paths_.insert(path);
    progress_.warnings().add(
        "keptEdit", path, "{} was kept, since it is not as dh would have left it; delete it to get the new one.", path);
}

std::vector<std::string> OutputFolder::paths() const {
    const std::scoped_lock lock{mutex_};
    return {put_paths_.begin(), put_paths_.end()};
}

bool OutputFolder::has_put(const std::string& path) const {
    const std::scoped_lock lock{mutex_};
    return put_paths_.contains(path);
}

std::vector<Path> OutputFolder::full_paths() const {
    std::vector<Path> files;
    for (const auto& path : paths()) files.push_back(full_path(path));
    return files;
}

Path OutputFolder::index_in(const Path& root) {
    return root / index_name;
}

Hash OutputFolder::stamps_of(std::span<const Path> files) {
    std::vector<std::uint64_t> digests(files.size());
    parallel_for(files.size(), [&](std::size_t index) {
        digests[index] = os::stamp_of(files[index]).value_or(os::FileStamp{}).digest();
    });
    return hash_of(bytes_of(digests));
}

void OutputFolder::discard(const std::string& path) {
    if (next_index_.files.erase(path) == 0) return;
    for (auto& [name, entry] : next_index_.imports) entry.files.erase(path);
    if (const auto disk = inspect(path); disk.holder == Holder::us) changes_.push_back({path, {}, disk.stamp});
}

std::vector<std::string> OutputFolder::left_behind(const std::string& name) const {
    std::vector<std::string> paths;
    const auto previous = next_index_.imports.find(name);
    if (previous == next_index_.imports.end()) return paths;
    std::ranges::copy_if(previous->second.files, std::back_inserter(paths), [&](const std::string& path) {
        const auto uses_it = [&](const auto& entry) {
            return entry.first != name && entry.second.files.contains(path);
        };
        return !put_paths_.contains(path) && std::ranges::none_of(next_index_.imports, uses_it);
    });
    return paths;
}

void OutputFolder::claim(const std::string& name, const Origin& origin, std::set<std::string> files) {
    for (const auto& path : left_behind(name)) {
        if (spared_paths_.contains(path)) {
            files.insert(path);
        } else {
            discard(path);
        }
    }
    next_index_.imports[name] = {origin, std::move(files)};
}

void OutputFolder::extend_claim(const std::string& name, const Origin& origin) {
    auto& claimed = next_index_.imports[name];
    claimed.origin = origin;
    claimed.files.insert(put_paths_.begin(), put_paths_.end());
}

FileCounts OutputFolder::commit(std::span<OutputFolder* const> folders) {
    std::vector<Path> staged;
    for (auto* folder : folders) {
        if (folder->indexing_ == Indexing::on && (!folder->changes_.empty() || folder->next_index_ != folder->index_)) {
            staged.push_back(folder->staged_index_ = folder->stage_index(folder->next_index_));
        }
        for (const auto& change : folder->changes_) {
            if (!change.staged.empty()) staged.push_back(change.staged);
        }
    }
    const auto& stop = folders.front()->progress_.stop();
    os::flush_files(std::move(staged), stop);
    throw_if_canceled(stop);
    for (const auto* folder : folders) folder->prepare_targets();

    FileCounts total;
    for (auto* folder : folders) {
        folder->publish();
        total.written += folder->counts_.written;
        total.unchanged += folder->counts_.unchanged;
        total.kept += folder->counts_.kept;
        total.removed += folder->counts_.removed;
    }
    return total;
}

/// What can be seen to fail does so before any file has changed.
void OutputFolder::prepare_targets() const {
    std::set<Path> parents;
    for (const auto& change : changes_) {
        if (change.replaces) os::require_replaceable(full_path(change.path));
        parents.insert(full_path(change.path).parent_path());
    }
    for (const auto& parent : parents) os::create_folders(parent);
}

void OutputFolder::publish() {
    if (!staged_index_.empty()) os::rename_file(staged_index_, index_folder_ / journal_name);
    for (const auto& change : changes_) apply(change);
    if (!staged_index_.empty()) os::rename_file(index_folder_ / journal_name, index_folder_ / index_name);
}

void OutputFolder::apply(const Change& change) {
    const auto target = full_path(change.path);
    if (const auto now = os::stamp_of(target); now && now != change.replaces) {
        keep_users_file(change.path);  // Saved while the job ran.
    } else if (!change.staged.empty()) {
        os::rename_file(change.staged, target);
        ++counts_.written;
    } else if (os::remove_file(target)) {
        ++counts_.removed;
        auto folder = target.parent_path();
        while (folder != root_ && os::remove_empty_folder(folder)) folder = folder.parent_path();
    }
}

}  // namespace dh::store
