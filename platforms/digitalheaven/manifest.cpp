#include "platforms/digitalheaven/manifest.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/os/file.hpp"

namespace dh::digitalheaven {

namespace {
constexpr auto generator = "dhd";
constexpr auto any_version = "^1.0.0";
constexpr std::string_view white_space = " \t\r\n";

/// Where the value of the first key of this name starts.
std::size_t value_of(std::string_view written, std::string_view key) {
    const auto text = lower(written);
    const auto quoted = fmt::format("\"{}\"", lower(key));
    for (auto at = text.find(quoted); at != std::string_view::npos; at = text.find(quoted, at + 1)) {
        const auto colon = text.find_first_not_of(white_space, at + quoted.size());
        if (colon != std::string_view::npos && text[colon] == ':')
            return text.find_first_not_of(white_space, colon + 1);
    }
    return std::string_view::npos;
}

/// At the start of the object that opens at `brace`.
void insert_member(std::string& text, std::size_t brace, const std::string& member) {
    const auto next = text.find_first_not_of(white_space, brace + 1);
    const bool is_only = next != std::string::npos && text[next] == '}';
    text.insert(brace + 1, fmt::format("{}    {}{}", !text.contains('\r') ? "\n" : "\r\n", member, is_only ? "" : ","));
}

FoundManifest parse_manifest(Bytes file) {
    Json json;
    try {
        json = parse_json(decode_text_file(file), manifest_name, JsonDialect::jsonc);
    } catch (const Error&) {
        return FoundManifest{};
    }

    const auto& metadata = member(json, "metadata");
    FoundManifest manifest{.is_ours = member(metadata, "generator") == generator};
    if (const auto& dependencies = member(json, "dependencies"); dependencies.is_object()) {
        for (const auto& dependency : dependencies.items()) manifest.dependencies.insert(dependency.key());
    }
    if (manifest.is_ours && !member(metadata, "importer").is_null()) {
        const auto text = [&](const char* key) { return text_in(member(metadata, key)); };
        const auto& version = member(metadata, "importerVersion");
        manifest.map = {.importer = text("importer"),
                        .importer_version = version.is_number_integer() ? version.get<int>() : 0,
                        .game = text("game"),
                        .origin_game = text("originGame"),
                        .source = text("source")};
    }
    return manifest;
}

}  // namespace

std::optional<FoundManifest> read_manifest(const Path& pallet_folder) {
    const auto file = pallet_folder / manifest_name;
    if (!os::stamp_of(file)) return std::nullopt;
    return os::is_file(file) ? parse_manifest(os::read_file(file)) : FoundManifest{};
}

std::string manifest_text(const std::string& id, const Dependencies& dependencies,
                          const std::optional<scene::Provenance>& map) {
    Json json{
        {"id", id}, {"name", id.substr(id.rfind('.') + 1)}, {"version", "1.0.0"}, {"dependencies", Json::object()}};
    for (const auto& dependency : dependencies) json["dependencies"][dependency] = any_version;
    if (map) {
        json["metadata"] = {{"importer", map->importer},
                            {"importerVersion", map->importer_version},
                            {"game", map->game},
                            {"originGame", map->origin_game},
                            {"source", map->source}};
    }
    json["metadata"]["generator"] = generator;
    return pretty_json(json);
}

std::optional<std::string> amended_manifest(std::string text, const Dependencies& added,
                                            const std::optional<scene::Provenance>& map) {
    if (const auto version = value_of(text, "importerVersion"); map && version != std::string::npos) {
        if (const auto digits = text.find_first_not_of("0123456789", version) - version; digits > 0)
            text.replace(version, digits, std::to_string(map->importer_version));
    }
    if (added.empty()) return text;
    if (value_of(text, "dependencies") == std::string::npos)
        insert_member(text, text.find('{'), R"("dependencies": {})");
    for (const auto& id : added)
        insert_member(text, value_of(text, "dependencies"), fmt::format(R"({}: "{}")", compact_json(id), any_version));

    // The word may have been in a comment, or the file in another encoding.
    return std::ranges::includes(parse_manifest(bytes_of(text)).dependencies, added) ? std::optional{text}
                                                                                     : std::nullopt;
}

}  // namespace dh::digitalheaven
