#include "core/store/cache.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/os/file.hpp"

namespace dh::store {

namespace {

constexpr auto layout_version = "1";
constexpr std::size_t check_size = 32;
/// Small files take a whole block of the disk.
constexpr std::uint64_t block_size = 4096;
/// An entry's time says when it was last used, to within this.
constexpr std::chrono::minutes use_granularity{10};

Hash check_of(const Hash& key, Bytes bytes) {
    return Hasher{}.add(key).add_bytes(bytes).finish();
}

std::uint64_t size_on_disk(std::uint64_t size) {
    return (size + block_size - 1) / block_size * block_size;
}

}  // namespace

Cache::Cache(const Path& folder) : entries_(folder / layout_version), scratch_(folder / "scratch") {
    os::remove_folder(scratch_);
}

Path Cache::path_of(const Hash& key) const {
    return entries_ / key.substr(0, 1) / key;
}

std::optional<Buffer> Cache::find(const Hash& key) const {
    if (entries_.empty()) return std::nullopt;
    const auto path = path_of(key);
    const auto stamp = os::stamp_of(path);
    if (!stamp || stamp->size < check_size) return std::nullopt;
    try {
        auto bytes = os::read_file(path);
        const auto size = bytes.size() - std::min(bytes.size(), check_size);
        if (chars_of(bytes).substr(size) != check_of(key, Bytes{bytes}.first(size))) return std::nullopt;
        if (stamp->age() > use_granularity) os::touch(path);
        bytes.resize(size);
        return bytes;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void Cache::store(const Hash& key, Bytes bytes, std::uint64_t limit) {
    if (entries_.empty()) return;
    const auto size = size_on_disk(bytes.size() + check_size);
    const auto added = size <= limit ? size : 0;
    {
        const std::scoped_lock lock{mutex_};
        if (!size_) size_ = shrink_to(limit);
        // Well below the limit, since a shrink looks at every entry.
        if (*size_ + added > limit) size_ = shrink_to((limit - added) / 4 * 3);
        *size_ += added;
    }
    if (added == 0) return;
    const auto path = path_of(key);
    try {
        os::create_folders(path.parent_path());
        os::OutputFile file{path};
        file.write(bytes);
        file.write(bytes_of(check_of(key, bytes)));
    } catch (const Error&) {
        os::remove_folder(path);
    }
}

std::uint64_t Cache::shrink_to(std::uint64_t size) const {
    std::vector<std::pair<os::FileStamp, Path>> entries;
    std::uint64_t total = 0;
    for (const char digit : std::string_view{"0123456789abcdef"}) {
        const auto folder = entries_ / std::string{digit};
        for (const auto& entry : os::list_folder(folder)) {
            auto path = folder / to_path(entry.name);
            const auto stamp = os::stamp_of(path).value_or(os::FileStamp{});
            total += size_on_disk(stamp.size);
            entries.emplace_back(stamp, std::move(path));
        }
    }
    std::ranges::sort(entries, {}, [](const auto& entry) { return entry.first.modified; });
    for (auto entry = entries.begin(); total > size && entry != entries.end(); ++entry) {
        if (os::remove_file(entry->second)) total -= size_on_disk(entry->first.size);
    }
    return total;
}

Path Cache::scratch_path() {
    if (scratch_.empty()) return {};
    os::create_folders(scratch_);
    return scratch_ / std::to_string(scratch_count_++);
}

}  // namespace dh::store
