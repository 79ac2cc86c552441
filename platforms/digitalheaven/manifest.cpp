#include "platforms/digitalheaven/manifest.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/os/file.hpp"

namespace dh::digitalheaven {

namespace {
constexpr auto generator = "dhd";
}

std::optional<FoundManifest> read_manifest(const Path& pallet_folder) {
    const auto file = pallet_folder / manifest_name;
    if (!os::stamp_of(file)) return std::nullopt;
    Json json;
    try {
        json = parse_json(decode_text_file(os::read_file(file)), manifest_name, JsonDialect::jsonc);
    } catch (const Error&) {
        return FoundManifest{};
    }

    const auto mark = "/metadata/generator"_json_pointer;
    FoundManifest manifest{.is_ours = json.contains(mark) && json[mark] == generator};
    if (json.contains("dependencies") && json["dependencies"].is_object()) {
        for (const auto& dependency : json["dependencies"].items()) manifest.dependencies.insert(dependency.key());
    }
    if (const auto metadata = manifest.is_ours ? json["metadata"] : Json{}; metadata.contains("importer")) {
        const auto text = [&](const char* key) {
            return metadata.value(key, Json{}).is_string() ? metadata[key].get<std::string>() : "";
        };
        const auto version = metadata.value("importerVersion", Json{});
        manifest.map = {.importer = text("importer"),
                        .importer_version = version.is_number_integer() ? version.get<int>() : 0,
                        .game = text("game"),
                        .origin_game = text("originGame"),
                        .source = text("source")};
    }
    return manifest;
}

std::string manifest_text(const std::string& id, const Dependencies& dependencies,
                          const std::optional<scene::Provenance>& map) {
    Json json{
        {"id", id}, {"name", id.substr(id.rfind('.') + 1)}, {"version", "1.0.0"}, {"dependencies", Json::object()}};
    for (const auto& dependency : dependencies) json["dependencies"][dependency] = "^1.0.0";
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

}  // namespace dh::digitalheaven
