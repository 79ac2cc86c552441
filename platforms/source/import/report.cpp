#include "platforms/source/import/report.hpp"

#include "core/base/json.hpp"
#include "core/os/file.hpp"

namespace dh::source {

namespace {
constexpr int format_version = 1;

Json material_import_json(const MaterialStatistics& statistics, const Warnings& warnings) {
    Json json{{"blendLayers", statistics.painted},
              {"envmaps", statistics.reflecting},
              {"envmapTintsAboveOne", statistics.reflecting_above_one},
              {"brightestEnvmapTint", short_number(statistics.brightest_reflection)},
              {"texturesScaledDown", statistics.textures_scaled_down},
              {"proxies", Json::object()}};
    for (const auto& [key, entry] : statistics.proxies) {
        const auto& [name, use] = entry;
        json["proxies"][valid_utf8(name)] = {
            {"materials", use.mapped + use.dropped}, {"mapped", use.mapped}, {"dropped", use.dropped}};
    }
    for (const auto* code : {"blendLayer",
                             "blendModulate",
                             "detailReplaced",
                             "secondTexture",
                             "effect",
                             "ssbump",
                             "proxies",
                             "phong",
                             "rimLight",
                             "lightWarp",
                             "textureTransform",
                             "detailBlendMode",
                             "reflectiveSurface",
                             "unsupportedShader",
                             "unknownSurfaceProp",
                             "missingTexture",
                             "textureDecode",
                             "missingInclude",
                             "includeDepth",
                             "badPath",
                             "unresolved",
                             "badValue",
                             "materialUnreadable"})
        json["warnings"][code] = warnings.subjects_of(code).size();
    return json;
}

Json entity_prop_json(const EntityProp& prop) {
    Json json{{"id", prop.id},
              {"class", prop.class_name},
              {"targetname", prop.target_name},
              {"model", prop.model},
              {"skin", prop.skin},
              {"mass", short_number(prop.kilograms)},
              {"surfaceProp", prop.surface},
              {"spawnFlags", prop.spawn_flags}};
    if (!prop.rests_on.empty()) json.update({{"dropMeters", short_number(prop.drop)}, {"restsOn", prop.rests_on}});
    return json;
}

Json fog_report(const scene::Fog& fog) {
    return {{"startMeters", short_number(fog.start)},
            {"endMeters", short_number(fog.end)},
            {"maxDensity", short_number(fog.max_density)},
            {"color", {short_number(fog.color.r), short_number(fog.color.g), short_number(fog.color.b)}}};
}

Json logic_json(const LogicReport& logic, const scene::Scene& scene) {
    Json json{{"dropped", Json::array()},
              {"leftOut", Json::array()},
              {"sounds", scene.audio.sounds.size()},
              {"soundFiles", scene.recordings.size()},
              {"soundscapes", scene.audio.ambiences.size()}};
    Counts by_input;
    Counts by_reason;
    for (const auto& [id, entity, output, target, input, why] : logic.dropped) {
        json["dropped"].push_back(
            {{"id", id}, {"entity", entity}, {"output", output}, {"target", target}, {"input", input}, {"why", why}});
        ++by_input[input];
        ++by_reason[std::string{why}];
    }
    for (const auto& [id, name, class_name, why] : logic.left_out)
        json["leftOut"].push_back({{"id", id}, {"name", name}, {"class", class_name}, {"why", why}});
    json["connections"] = {{"total", logic.connections},
                           {"mapped", logic.connections - logic.dropped.size()},
                           {"dropped", logic.dropped.size()},
                           {"droppedByInput", by_input},
                           {"droppedByReason", by_reason}};
    return json;
}

}  // namespace

std::string report_text(const ImportedMap& map, const std::vector<Supplier>& suppliers, const Warnings& warnings,
                        const std::vector<std::string>& files) {
    Json report = map.counts;
    report["format"] = "dhs.import-report";
    report["version"] = format_version;
    report["importerVersion"] = map.scene.provenance.importer_version;
    report["map"] = {{"name", map.scene.name},
                     {"bspVersion", map.version},
                     {"revision", map.revision},
                     {"left4DeadHeader", map.has_left_4_dead_header},
                     {"likelyGame", map.likely_game->id}};
    if (map.scene.lightmap) {
        report["lightmap"]["hdr"] = map.has_hdr_light;
        report["lightmap"]["atlasUnitsPerLuxel"] = short_number(map.scene.light_intensity);
    }
    if (map.scene.fog) report["fog"] = fog_report(*map.scene.fog);
    if (const auto& backdrop = map.scene.backdrop) {
        const auto& [place, scale, fog] = *backdrop;
        report["skyCamera"] = {{"position", {short_number(place.x), short_number(place.y), short_number(place.z)}},
                               {"scale", short_number(scale)},
                               {"fog", fog ? fog_report(*fog) : Json{}}};
    }
    report["materialImport"] = material_import_json(map.materials, warnings);
    report["logic"] = logic_json(map.logic, map.scene);
    report["hidden"] = report["entityProps"] = Json::array();
    for (const auto& [material, why] : map.materials.hidden)
        report["hidden"].push_back({{"material", material}, {"why", why}});
    for (const auto& prop : map.entity_props) report["entityProps"].push_back(entity_prop_json(prop));
    report["missing"] = {{"materials", warnings.subjects_of("unresolved")},
                         {"textures", warnings.subjects_of("missingTexture")},
                         {"models", warnings.subjects_of("missingModel")},
                         {"sounds", warnings.subjects_of("missingSound")},
                         {"soundscapes", warnings.subjects_of("missingSoundscape")},
                         {"searched", map.searched},
                         {"foundIn", Json::array()}};
    for (const auto& [game, count] : suppliers) {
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

int importer_version_of_report(const Path& report) {
    if (!os::is_file(report)) return 0;
    try {
        const auto json = parse_json(decode_text_file(os::read_file(report)), "The report");
        const auto& version = member(json, "importerVersion");
        return version.is_number_integer() ? version.get<int>() : 0;
    } catch (const Error&) {
        return 0;
    }
}

}  // namespace dh::source
