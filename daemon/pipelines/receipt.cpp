#include "daemon/pipelines/receipt.hpp"

#include "core/os/file.hpp"
#include "platforms/source/import/stage_versions.hpp"
#include "protocol/home.hpp"
#include "protocol/json.hpp"

namespace dh::daemon::pipelines {

namespace {

/// In every key, so that another layout is never read.
constexpr std::uint64_t receipt_version = 1;

Hash request_key(const Path& written) {
    return Hasher{}.add("request").add(receipt_version).add(to_text(os::real_path(written))).finish();
}

}  // namespace

Hash receipt_key(const source::LocatedMap& located, const Destination& destination) {
    Hasher key;
    key.add("receipt").add(receipt_version).add(to_text(destination.out)).add(protocol::name_of(destination.format));
    return key.add(located.place).add(located.name).add(located.pallet).finish();
}

Hash circumstances_of(const protocol::ImportMapOptions& options, const source::LocatedMap& located,
                      const Warnings& warnings) {
    // Without what has been spent on finding the map and the output, or changes only how the work is done.
    auto deciding = protocol::to_json(options);
    for (const auto* key : {"cwd", "map", "pick", "game", "mount", "out", "format", "rebuild"}) deciding.erase(key);
    for (const auto* key : {"workspaceRoot", "steamRoot", "threads", "cacheMegabytes"}) deciding["settings"].erase(key);

    Hasher hasher;
    hasher.add(protocol::daemon_build()).add(source::stage_version::importer).add(compact_json(deciding));
    hasher.add(located.game).add(located.origin_game).add(protocol::name_of(located.source)).add(located.asset_prefix);
    for (const auto& layer : located.content.layers())
        hasher.add(layer.name)
            .add(layer.owner)
            .add(layer.location)
            .add(layer.title)
            .add(static_cast<std::uint64_t>(layer.role));
    for (const auto& warning : warnings.all()) hasher.add(warning.message);
    return hasher.finish();
}

Hash digest_of(const std::vector<source::Supplier>& suppliers) {
    Hasher hasher;
    for (const auto& [game, files] : suppliers) hasher.add(game.id).add(game.title).add(files);
    return hasher.finish();
}

std::optional<Receipt> find_receipt(const store::JobCache& cache, const Hash& key) {
    const auto bytes = cache.find(key);
    if (!bytes) return std::nullopt;
    const auto json = Json::from_msgpack(bytes->begin(), bytes->end());
    Receipt receipt;
    json.at("map").get_to(receipt.map);
    json.at("circumstances").get_to(receipt.circumstances);
    json.at("searches").get_to(receipt.lookups.searches);
    json.at("missing").get_to(receipt.missing_paths);
    json.at("suppliers").get_to(receipt.suppliers);
    json.at("stamps").get_to(receipt.output.stamps);
    json.at("surroundings").get_to(receipt.output.surroundings);
    receipt.result = protocol::from_json<protocol::ImportMapResult>(json.at("result"));
    if (json.contains("answers")) receipt.lookups.answers = json.at("answers");
    for (const auto& file : json.at("files"))
        receipt.output.files.push_back(to_path(file.get_ref<const std::string&>()));
    for (auto step = receipt.result.timings.begin(); const auto& summary : json.at("summaries"))
        (step++)->summary = summary;
    for (const auto& warning : json.at("warnings"))
        receipt.warnings.push_back({warning.at(0), warning.at(1), warning.at(2)});
    return receipt;
}

void store_receipt(store::JobCache& cache, const Hash& key, const Receipt& receipt,
                   const protocol::ImportMapOptions& options) {
    // MessagePack, since the names of a game's files need not be UTF-8.
    Json json;
    json["map"] = receipt.map;
    json["circumstances"] = receipt.circumstances;
    json["searches"] = receipt.lookups.searches;
    if (receipt.lookups.answers) json["answers"] = *receipt.lookups.answers;
    json["missing"] = receipt.missing_paths;
    json["suppliers"] = receipt.suppliers;
    json["stamps"] = receipt.output.stamps;
    json["surroundings"] = receipt.output.surroundings;
    json["result"] = protocol::to_json(receipt.result);
    json["files"] = json["summaries"] = json["warnings"] = Json::array();
    for (const auto& file : receipt.output.files) json["files"].push_back(to_text(file));
    for (const auto& step : receipt.result.timings) json["summaries"].push_back(step.summary);
    for (const auto& [code, subject, message] : receipt.warnings)
        json["warnings"].push_back(Json::array({code, subject, message}));
    cache.store(key, Json::to_msgpack(json));
    cache.store(request_key(to_path(receipt.result.map)), bytes_of(protocol::json_text(options)));
}

std::optional<protocol::ImportMapOptions> find_request(const store::Cache& cache, const Path& written) {
    const auto text = cache.find(request_key(written));
    if (!text) return std::nullopt;
    return protocol::from_json<protocol::ImportMapOptions>(parse_json(chars_of(*text), "A request"));
}

}  // namespace dh::daemon::pipelines
