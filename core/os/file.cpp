#include "core/os/file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <future>
#include <thread>

#include "core/base/hash.hpp"
#include "core/os/child.hpp"
#include "core/os/native.hpp"
#include "core/os/process.hpp"

namespace dh::os {

namespace {
constexpr std::string_view part_ending = ".dh-part";
}

bool FileStamp::is_settled() const {
    return std::chrono::abs(native::age_of(changed)) > std::chrono::milliseconds{50};
}

std::chrono::milliseconds FileStamp::age() const {
    return native::age_of(modified);
}

std::uint64_t FileStamp::digest() const {
    const std::array<std::uint64_t, 4> fields{size, static_cast<std::uint64_t>(modified),
                                              static_cast<std::uint64_t>(changed), identity};
    return std::hash<std::string_view>{}(chars_of(bytes_of(fields)));
}

InputFile::InputFile(Path path) : path_(std::move(path)), handle_(open()) {
    const auto stamp = stamp_of(handle_);
    if (!stamp) native::throw_unreadable(path_);
    if (stamp->kind != FileKind::file) {
        throw Error{Code::wrong_format, "{} is {}, not a file.", to_text(path_),
                    stamp->kind == FileKind::folder ? "a folder" : "a device or a pipe"};
    }
    stamp_ = *stamp;
}

void InputFile::read_at(std::uint64_t offset, MutableBytes out) const {
    while (!out.empty()) {
        const auto count = read_some(offset, out);
        if (count == 0) throw Error{Code::file_changed, "{} shrank while it was being read.", to_text(path_)};
        offset += count;
        out = out.subspan(count);
    }
}

bool is_file(const Path& path) {
    const auto stamp = stamp_of(path);
    return stamp && stamp->kind == FileKind::file;
}

bool is_folder(const Path& path) {
    const auto stamp = stamp_of(path);
    return stamp && stamp->kind == FileKind::folder;
}

std::vector<FolderEntry> list_folder(const Path& folder) {
    auto entries = native::folder_entries(folder);
    std::erase_if(entries, [](const FolderEntry& entry) { return entry.name == "." || entry.name == ".."; });
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

std::optional<Path> find_ignoring_case(const Path& folder, std::string_view relative) {
    auto found = folder;
    for (const auto name : split(relative, "/\\")) {
        if (name == ".") continue;
        // A drive's name would start the path again.
        if (to_path(name).has_root_name()) return std::nullopt;
        if (name == "..") {
            found = real_path(found).parent_path();
        } else if (const auto exact = found / to_path(name); stamp_of(exact)) {
            found /= native::name_on_disk(exact);
        } else {
            const auto entries = list_folder(found);
            const auto entry = std::ranges::find_if(
                entries, [&](const FolderEntry& other) { return native::is_same_name(other.name, name); });
            if (entry == entries.end()) return std::nullopt;
            found /= to_path(entry->name);
        }
    }
    return found;
}

Buffer read_file(const Path& path) {
    const InputFile file{path};
    Buffer bytes(file.stamp().size);
    file.read_at(0, bytes);
    return bytes;
}

OutputFile::OutputFile(Path path, Access access) : path_(std::move(path)), handle_(native::create_file(path_, access)) {
    if (!handle_) native::throw_output_failed("create", path_);
}

void OutputFile::write(Bytes bytes, const std::stop_token& stop) {
    constexpr std::size_t piece_size = 4 << 20;
    while (!bytes.empty()) {
        throw_if_canceled(stop);
        const auto count = native::write_some(handle_, bytes.first(std::min(bytes.size(), piece_size)));
        if (!count) native::throw_output_failed("write", path_);
        bytes = bytes.subspan(*count);
    }
}

void write_file(const Path& path, Bytes bytes, Access access, const std::stop_token& stop) {
    OutputFile{path, access}.write(bytes, stop);
}

StagedFile::StagedFile(Path path, Access access)
    : path_(std::move(path)),
      part_(Path{path_} += fmt::format(".{:.8}.{}{}", hash_of(random_bytes(8)), process_id(), part_ending)),
      file_(std::make_unique<OutputFile>(part_, access)) {}

StagedFile::~StagedFile() {
    file_.reset();
    if (!part_.empty()) remove_file(part_);
}

void StagedFile::commit() {
    file_.reset();
    rename_file(part_, path_);
    part_.clear();
}

void StagedFile::remove_abandoned(const Path& folder, std::string_view name) {
    for (const auto& entry : list_folder(folder)) {
        if (!entry.name.starts_with(name) || !entry.name.ends_with(part_ending)) continue;
        const auto stem = without_suffix(entry.name, part_ending);
        const auto digits = stem.substr(stem.rfind('.') + 1);
        std::int32_t writer = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), writer);
        if (writer > 0 && !is_running(writer)) remove_file(folder / to_path(entry.name));
    }
}

void replace_file(const Path& path, Bytes bytes, Access access, const std::stop_token& stop) {
    StagedFile file{path, access};
    file.write(bytes, stop);
    file.commit();
}

std::optional<Path> find_on_path(const Path& name) {
    const auto folders = environment_variable("PATH").value_or("");
    for (const auto folder : split(folders, is_windows ? ";" : ":")) {
        if (auto program = to_path(folder) / name; program.is_absolute() && is_file(program)) return program;
    }
    return std::nullopt;
}

void create_folders(const Path& folder, Access access) {
    const auto stamp = stamp_of(folder);
    if (stamp && stamp->kind == FileKind::folder) return;
    if (stamp) throw Error{Code::output_failed, "{} is a file, where a folder is needed.", to_text(folder)};
    if (folder.has_relative_path() && folder.has_parent_path()) create_folders(folder.parent_path());
    if (!native::make_folder(folder, access)) native::throw_output_failed("create the folder", folder);
    if (!is_folder(folder) && is_link(folder))
        throw Error{Code::output_failed, "{} is a link that leads nowhere.", to_text(folder)};
}

void flush_files(std::vector<Path> files, const std::stop_token& stop) {
    if (files.empty()) return;
    std::packaged_task<void()> flush{[files = std::move(files)] { native::flush(files); }};
    auto flushed = flush.get_future();
    std::thread{std::move(flush)}.detach();
    while (flushed.wait_for(std::chrono::milliseconds{10}) == std::future_status::timeout) throw_if_canceled(stop);
    flushed.get();
}

void remove_folder(const Path& folder) {
    // One of these takes a link away, so that it is never followed.
    if (remove_file(folder) || remove_empty_folder(folder)) return;
    for (const auto& entry : list_folder(folder)) remove_folder(folder / to_path(entry.name));
    remove_empty_folder(folder);
}

}  // namespace dh::os
