#include "platforms/source/import/report.hpp"

#include "core/base/json.hpp"

namespace dh::source {

namespace {
constexpr int format_version = 1;
}

std::string report_text(const ImportedMap& map, const Warnings& warnings, const std::vector<std::string>& files) {
    Json report = map.counts;
    report["format"] = "dhs.import-report";
    report["version"] = format_version;
    report["importerVersion"] = map.scene.provenance.importer_version;
    report["map"] = {{"name", map.scene.name},
                     {"bspVersion", map.version},
                     {"revision", map.revision},
                     {"left4DeadHeader", map.has_left_4_dead_header},
                     {"likelyGame", map.likely_game->id}};
    if (const auto& lightmap = map.scene.lightmap) {
        report["lightmap"]["hdr"] = map.has_hdr_light;
        report["lightmap"]["atlasUnitsPerLuxel"] = short_number(lightmap->intensity);
    }
    report["missing"] = {{"materials", warnings.subjects_of("unresolved")},
                         {"textures", warnings.subjects_of("missingTexture")},
                         {"searched", map.searched},
                         {"foundIn", Json::array()}};
    for (const auto& [game, count] : map.suppliers) {
        report["missing"]["foundIn"].push_back(
            {{"game", game.id}, {"alias", game.alias}, {"title", game.title}, {"files", count}});
    }
    report["contentAddons"] = Json::array();
    for (const auto& [name, title, count] : map.addons)
        report["contentAddons"].push_back({{"name", name}, {"title", title}, {"files", count}});
    report["warnings"] = Json::array();
    for (const auto& [code, subject, message] : warnings.all()) {
        report["warnings"].push_back({{"code", code}, {"subject", subject}, {"message", message}});
    }
    report["files"] = files;
    return pretty_json(report);
}

}  // namespace dh::source
