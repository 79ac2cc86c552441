#include "core/store/index.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/os/file.hpp"
#include "core/store/safe_name.hpp"

namespace dh::store {

namespace {

constexpr int format_version = 1;

Index from_json(const Json& json) {
    Index index;
    for (const auto& [path, file] : json.at("files").items()) {
        // A pallet may come from anyone, and files in its index can be deleted.
        if (safe_path(path) == path) index.files[path] = {file.at("hash"), file.value("key", "")};
    }
    for (const auto& [name, entry] : json.at("imports").items()) {
        index.imports[name] = {{entry.at("place"), entry.at("content")}, entry.at("files")};
    }
    return index;
}

}  // namespace

std::optional<Index> read_index(const Path& file) {
    if (!os::is_file(file)) return std::nullopt;
    try {
        const auto json = parse_json(chars_of(os::read_file(file)), "The index");
        if (json.at("version").get<double>() > format_version) {
            throw Error{Code::unsupported_version, "{} was written by a later version of dh; update to import into it.",
                        to_text(file.parent_path())};
        }
        return from_json(json);
    } catch (const Json::exception&) {
        return std::nullopt;
    } catch (const Error& error) {
        if (error.code() == Code::unsupported_version || error.code() == Code::file_unreadable) throw;
        return std::nullopt;
    }
}

std::string index_text(const Index& index) {
    Json json{
        {"format", "dhs.index"}, {"version", format_version}, {"files", Json::object()}, {"imports", Json::object()}};
    for (const auto& [path, file] : index.files) {
        auto& entry = json["files"][path] = {{"hash", file.hash}};
        if (!file.key.empty()) entry["key"] = file.key;
    }
    for (const auto& [name, entry] : index.imports) {
        json["imports"][name] = {
            {"place", entry.origin.place}, {"content", entry.origin.content}, {"files", entry.files}};
    }
    return pretty_json(json);
}

}  // namespace dh::store
