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

archive::Blob open_input(const Path& file) {
    return archive::Blob::of_file(file, to_text(file));
}

Hash content_of(const Path& file, const std::stop_token& stop) {
    try {
        return open_input(file).hash(stop);
    } catch (const Error& error) {
        if (error.code() != Code::file_unreadable) throw;
        return unreadable_content;
    }
}

}  // namespace

std::optional<archive::Blob> Inputs::find(const Path& folder, std::string_view name, const std::stop_token& stop) {
    const auto file = locate_input(folder, name);
    const auto is_this = [&, place = to_text(folder)](const Lookup& one) {
        return one.name == name && one.folder == place;
    };
    if (std::ranges::any_of(lookups_, is_this)) return file.transform(open_input);

    // It stays unreadable if this throws, and with no stamp: another program's lock goes without changing that.
    auto& lookup = lookups_.emplace_back(to_text(folder), std::string{name}, file ? unreadable_content : "");
    if (!file) return std::nullopt;
    auto stamp = trusted_stamp(*file);
    auto blob = open_input(*file);
    lookup.content = blob.hash(stop);
    lookup.stamp = std::move(stamp);
    return blob;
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
