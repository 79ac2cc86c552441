#include "core/archive/archive.hpp"

#include <algorithm>
#include <bit>

#include "core/archive/content_path.hpp"
#include "core/base/error.hpp"

namespace dh::archive {

namespace {
constexpr std::size_t max_name_bytes = 256 << 20;

/// Empty for a file at the top.
std::string_view top_folder(std::string_view path) {
    const auto slash = path.find('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

}  // namespace

std::string_view Archive::path_of(std::size_t entry) const {
    const auto start = entry == 0 ? 0 : name_ends_[entry - 1];
    return std::string_view{names_}.substr(start, name_ends_[entry] - start);
}

bool Archive::add_entry(std::string_view name) {
    if (names_.size() + name.size() > max_name_bytes) {
        throw Error{Code::limit_exceeded, "An archive's file names pass the limit of {} MB.", max_name_bytes >> 20};
    }
    if (!append_content_path(names_, name)) {
        ++escaping_count_;
        return false;
    }
    name_ends_.push_back(static_cast<std::uint32_t>(names_.size()));
    return true;
}

void Archive::build_table() {
    names_.shrink_to_fit();
    slots_.resize(std::bit_ceil(entry_count() * 2 + 1));
    auto span = top_folders_.end();
    for (std::size_t entry = 0; entry < entry_count(); ++entry) {
        auto& slot = slots_[slot_of(path_of(entry))];
        if (slot == 0) slot = static_cast<std::uint32_t>(entry + 1);

        const auto top = top_folder(path_of(entry));
        if (span == top_folders_.end() || span->first != top)
            span = top_folders_.try_emplace(std::string{top}, entry, entry).first;
        span->second.second = entry + 1;
    }
}

std::size_t Archive::slot_of(std::string_view path) const {
    const auto mask = slots_.size() - 1;
    auto slot = std::hash<std::string_view>{}(path)&mask;
    while (slots_[slot] != 0 && path_of(slots_[slot] - 1) != path) slot = (slot + 1) & mask;
    return slot;
}

std::optional<std::size_t> Archive::entry_of(std::string_view path) const {
    const auto slot = slots_[slot_of(path)];
    return slot == 0 ? std::nullopt : std::optional<std::size_t>{slot - 1};
}

std::string Archive::name_of(std::size_t entry) const {
    return fmt::format("{} in {}", path_of(entry), file_.name());
}

std::optional<StoredFile> Archive::find(std::string_view path) const {
    const auto entry = entry_of(path);
    return entry ? std::optional{open_entry(*entry)} : std::nullopt;
}

std::optional<FileInfo> Archive::info(std::string_view path) const {
    const auto entry = entry_of(path);
    return entry ? std::optional{FileInfo{size_of(*entry), file_.revision()}} : std::nullopt;
}

void Archive::list(std::string_view folder, Depth depth, const Visit& visit) const {
    const auto prefix = folder.empty() ? std::string{} : std::string{folder} + '/';
    std::pair<std::size_t, std::size_t> entries{0, entry_count()};
    if (!folder.empty()) {
        const auto span = top_folders_.find(top_folder(prefix));
        if (span == top_folders_.end()) return;
        entries = span->second;
    }
    for (auto entry = entries.first; entry < entries.second; ++entry) {
        const auto path = path_of(entry);
        const bool is_inside =
            path.starts_with(prefix) &&
            (depth == Depth::all || std::ranges::count(path.substr(prefix.size()), '/') < static_cast<int>(depth));
        if (is_inside && entry_of(path) == entry) visit(path);
    }
}

}  // namespace dh::archive
