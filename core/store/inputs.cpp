#include "core/store/inputs.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/os/file.hpp"

namespace dh::store {

namespace {

constexpr auto unreadable_content = "unreadable";

std::optional<Path> locate_input(const Path& folder, std::string_view name) {
    if (std::ranges::contains(split(name, "/\\"), "..") || name.contains('\0')) return std::nullopt;
    auto file = os::find_ignoring_case(folder, valid_utf8(name));
    return file && os::is_file(*file) ? file : std::nullopt;
}

std::string trusted_stamp(const Path& file) {
    const auto stamp = os::stamp_of(file);
    return stamp && stamp->is_settled() ? std::to_string(stamp->digest()) : "";
}

Hash content_of(const Path& file, const std::stop_token& stop) {
    try {
        return archive::Blob::of_file(file, to_text(file)).hash(stop);
    } catch (const Error& error) {
        if (error.code() != Code::file_unreadable) throw;
        return unreadable_content;
    }
}

}  // namespace

std::optional<archive::Blob> Inputs::find(const Path& folder, std::string_view name, const std::stop_token& stop) {
    Lookup lookup{to_text(folder), std::string{name}};
    const auto file = locate_input(folder, name);
    if (std::ranges::none_of(lookups_,
                             [&](const Lookup& one) { return one.name == name && one.folder == lookup.folder; })) {
        if (file) lookup.stamp = trusted_stamp(*file);
        if (file) lookup.content = content_of(*file, stop);
        // Another program's lock goes without changing the stamp.
        if (lookup.content == unreadable_content) lookup.stamp.clear();
        lookups_.push_back(std::move(lookup));
    }
    return file ? std::optional{archive::Blob::of_file(*file, to_text(*file))} : std::nullopt;
}

archive::Blob Inputs::open(const Path& file, const std::stop_token& stop) {
    auto blob = find(file.parent_path(), to_text(file.filename()), stop);
    if (!blob) throw Error{Code::file_missing, "There is no file {}.", to_text(file)};
    return std::move(*blob);
}

bool Inputs::are_unchanged(const std::stop_token& stop) const {
    return !lookups_.empty() && std::ranges::all_of(lookups_, [&](const Lookup& lookup) {
        const auto file = locate_input(to_path(lookup.folder), lookup.name);
        if (!file) return lookup.content.empty();
        return (!lookup.stamp.empty() && trusted_stamp(*file) == lookup.stamp) ||
               content_of(*file, stop) == lookup.content;
    });
}

Hash Inputs::digest() const {
    Hasher hasher;
    for (const auto& lookup : lookups_) hasher.add(lookup.name).add(lookup.content);
    return hasher.finish();
}

}  // namespace dh::store
