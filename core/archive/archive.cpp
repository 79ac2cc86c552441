#include "core/archive/archive.hpp"

#include <bit>

#include "core/archive/content_path.hpp"
#include "core/base/error.hpp"

namespace dh::archive {

namespace {
constexpr std::size_t max_name_bytes = 256 << 20;
}

std::string_view Archive::path_of(std::size_t entry) const {
    const auto start = entry == 0 ? 0 : name_ends_[entry - 1];
    return std::string_view{names_}.substr(start, name_ends_[entry] - start);
}

bool Archive::add_entry(std::string_view name) {
    if (names_.size() + name.size() > max_name_bytes) {
        throw Error{Code::limit_exceeded, "An archive's file names pass the limit of {} MB.", max_name_bytes >> 20};
    }
    if (!append_content_path(names_, name)) return false;
    name_ends_.push_back(static_cast<std::uint32_t>(names_.size()));
    return true;
}

void Archive::build_table() {
    names_.shrink_to_fit();
    slots_.resize(std::bit_ceil(entry_count() * 2 + 1));
    for (std::size_t entry = 0; entry < entry_count(); ++entry) {
        auto& slot = slots_[slot_of(path_of(entry))];
        if (slot == 0) slot = static_cast<std::uint32_t>(entry + 1);
    }
}

std::size_t Archive::slot_of(std::string_view path) const {
    const auto mask = slots_.size() - 1;
    auto slot = std::hash<std::string_view>{}(path)&mask;
    while (slots_[slot] != 0 && path_of(slots_[slot] - 1) != path) slot = (slot + 1) & mask;
    return slot;
}

std::optional<StoredFile> Archive::find(std::string_view path) const {
    const auto slot = slots_[slot_of(path)];
    if (slot == 0) return std::nullopt;
    return open_entry(slot - 1);
}

}  // namespace dh::archive
