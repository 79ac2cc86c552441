#include "platforms/source/import/map_import.hpp"

#include "core/archive/zip.hpp"
#include "core/base/parallel.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/formats/bsp_counts.hpp"
#include "platforms/source/import/content_use.hpp"
#include "platforms/source/import/entity_nodes.hpp"
#include "platforms/source/import/guess_game.hpp"
#include "platforms/source/import/lightmap.hpp"
#include "platforms/source/import/logic/import_logic.hpp"
#include "platforms/source/import/stage_versions.hpp"
#include "platforms/source/import/texture_cap.hpp"
#include "platforms/source/import/world/cells.hpp"
#include "platforms/source/import/world/collision.hpp"
#include "platforms/source/import/world/effects.hpp"
#include "platforms/source/import/world/level_geometry.hpp"
#include "platforms/source/import/world/lights.hpp"
#include "platforms/source/import/world/prop_collision.hpp"
#include "platforms/source/import/world/settling.hpp"
#include "platforms/source/import/world/sky.hpp"
#include "platforms/source/import/world/spawns.hpp"

namespace dh::source {

namespace {

/// One import. Each step leaves what the next ones need, counts what it did, and returns its summary.
class MapImporter {
public:
    MapImporter(const LocatedMap& located, const protocol::ImportMapOptions& options, Progress& progress)
        : located_(located), options_(options), progress_(progress) {}

    ImportedMap run() && {
        progress_.start_step("openBsp");
        const bsp::File map{located_.file.open(progress_.stop()), progress_.stop()};
        progress_.finish_step(read_lumps(map));

        progress_.start_step("pakfile");
        const auto pakfile = open_pakfile(map);
        ContentUse content{located_.content, pakfile};
        for (const auto& layer : content.files().layers()) result_.searched.push_back(layer.name);
        progress_.finish_step(counted(result_.counts["pakfile"]["files"], "packed file"));

        progress_.run_step("entities", [&] { return read_entities(map, content.files()); });
        MaterialLibrary materials{content.files(), texture_size_cap(options_, scene_.provenance.origin_game), scene_,
                                  progress_};
        progress_.run_step("materials", [&] { return import_materials(content.files(), materials); });
        progress_.run_step("lightmap", [&] { return import_light(); });
        import_level({map, lower(located_.name), surfaces_, tree_, room_, entities_, brightness_, details_, nodes_,
                      faces_, slots_, content.files(), materials, scene_, progress_},
                     pakfile ? pakfile->files.get() : nullptr);

        result_.materials = materials.statistics();
        result_.counts["materials"] = {{"used", scene_.materials.size()},
                                       {"missing", result_.materials.missing},
                                       {"textures", scene::texture_count(scene_)}};
        result_.addons = content.addons(progress_.warnings());
        result_.lookups = content.lookups();
        return std::move(result_);
    }

private:
    void import_level(const MapContext& context, const archive::FileSource* pakfile) {
        Cubemaps cubemaps;
        progress_.warnings().attempt("lumpUnreadable", "cubemaps", [&] { cubemaps = {context.map, surfaces_}; });
        progress_.run_step("geometry", [&] {
            return import_geometry(context, nodes_, cubemaps, result_.counts["geometry"], result_.counts["water"]);
        });
        if (!options_.no_props) progress_.run_step("props", [&] { return place_props(context, pakfile); });

        const auto run = [&](const char* step, auto work) {
            progress_.run_step(step, [&] {
                std::string summary = "left out, as its lump is damaged";
                progress_.warnings().attempt("lumpUnreadable", step,
                                             [&] { summary = work(context, result_.counts[step]); });
                return summary;
            });
        };
        run("effects", import_effects);
        run("collision", [&](const MapContext&, Counts& counts) { return collide(context, counts); });
        run("spawns", import_spawns);
        progress_.run_step("logic", [&] { return import_logic(context, props_, result_.logic); });
        run("sky", import_sky);
        run("lights", import_lights);
        run("probes", import_probe_group);
        run("reflections", [&](const MapContext&, Counts& counts) { return cubemaps.import(context, props_, counts); });
        run("visibility", import_visibility);
        result_.entity_props = std::move(props_.entities);
    }

    std::string collide(const MapContext& context, Counts& counts) {
        const auto summary = import_collision(context, counts);
        add_prop_colliders(scene_, props_, counts, result_.counts["collisionCases"]);
        auto& settling = result_.counts["settling"];
        settle_props(context, props_, settling);
        return fmt::format("{}; {}, {} settled", summary,
                           counted(counts["propsWithPhysics"] + counts["propsAsBoxes"], "solid prop"),
                           settling["settledProps"]);
    }

    std::string read_lumps(const bsp::File& map) {
        scene_.name = store::safe_name(lower(located_.name));
        scene_.provenance = {.pallet = located_.pallet,
                             .importer = "source-map",
                             .importer_version = stage_version::importer,
                             .game = located_.game,
                             .origin_game = located_.origin_game,
                             .source = std::string{protocol::name_of(located_.source)},
                             .origin = {.place = hash_of(bytes_of(located_.place))},
                             .owner_places = owner_places_in(located_.content)};
        scene_.light_intensity = static_cast<float>(options_.luxel_scale);
        in_parallel({
            [&] { surfaces_ = bsp::read_surfaces(map); },
            [&] { scene_.provenance.origin.content = map.bytes().hash(progress_.stop()); },
            [&] { result_.file_hash = located_.file.hash(progress_.stop()); },
            [&] { result_.counts["lumps"] = bsp::count_records(map, progress_.warnings()); },
        });
        progress_.warnings().attempt("lumpUnreadable", "tree", [&] { tree_ = {map, surfaces_}; });
        progress_.warnings().attempt("lumpUnreadable", "dprp", [&] { details_ = bsp::read_detail_props(map); });
        result_.version = map.version();
        result_.revision = map.revision();
        result_.has_left_4_dead_header = map.has_left_4_dead_header();
        result_.has_hdr_light = surfaces_.is_hdr;
        return fmt::format("version {}, {}, {}", map.version(), counted(surfaces_.faces.size(), "face"),
                           counted(surfaces_.displacements.size(), "displacement"));
    }

    std::optional<archive::Layer> open_pakfile(const bsp::File& map) {
        std::optional<archive::Layer> layer;
        progress_.warnings().attempt("pakfileUnreadable", "pakfile", [&] {
            if (map.size_of(bsp::Lump::pakfile) == 0) return;
            const auto pakfile = std::make_shared<archive::Zip>(map.open(bsp::Lump::pakfile));
            result_.counts["pakfile"]["files"] = pakfile->entry_count();
            layer = archive::Layer{.name = "pakfile",
                                   .files = pakfile,
                                   .role = archive::LayerRole::map,
                                   .asset_prefix = located_.asset_prefix};
        });
        return layer;
    }

    /// Like the game, it takes the last of the lump files that are numbered from 0.
    [[nodiscard]] Buffer entity_text(const bsp::File& map, const archive::FileStack& files) const {
        std::optional<Buffer> text;
        for (int number = 0;; ++number) {
            const auto found = files.find(fmt::format("maps/{}_l_{}.lmp", located_.name, number));
            if (!found) return text ? std::move(*text) : map.read(bsp::Lump::entities);
            progress_.warnings().attempt("lumpUnreadable", found->file.name(), [&] {
                if (auto lump =
                        bsp::entities_in_lump_file(found->file.open(progress_.stop()).read_all(), found->file.name()))
                    text = std::move(lump);
            });
        }
    }

    std::string read_entities(const bsp::File& map, const archive::FileStack& files) {
        Buffer text;
        progress_.warnings().attempt("entitiesUnreadable", "entities", [&] { text = entity_text(map, files); });
        entities_ = parse_entities(chars_of(text), progress_.warnings());
        room_ = {tree_, entities_};
        brightness_ = starting_brightness(entities_);
        nodes_ = import_entities(entities_, surfaces_.models.size(), progress_);
        for (const auto& entity : entities_) ++result_.counts["entities"][valid_utf8(entity.class_name())];

        result_.likely_game = &guess_game(map, entities_);
        for (auto* game : {&scene_.provenance.game, &scene_.provenance.origin_game}) {
            if (game->empty()) *game = result_.likely_game->id;
        }
        return fmt::format("{}, made for {} by the look of them", counted(entities_.size(), "entity"),
                           result_.likely_game->title);
    }

    std::string import_materials(const archive::FileStack& files, MaterialLibrary& library) {
        std::set<std::size_t> models;
        for (const auto& node : nodes_) {
            if (node.model) models.insert(*node.model);
        }
        faces_ = place_faces(surfaces_, models, progress_.warnings());
        slots_ = import_map_materials(surfaces_, faces_, files, library, progress_);
        std::erase_if(faces_, [&](const PlacedFace& face) { return !slots_[face.tex_info->tex_data].material; });
        const auto statistics = library.statistics();
        return fmt::format("{}, {} missing, {} hidden; {}{}", counted(scene_.materials.size(), "material"),
                           statistics.missing, statistics.hidden.size(),
                           counted(scene::texture_count(scene_), "texture"),
                           describe_scaling(statistics.textures_scaled_down));
    }

    static std::string describe_scaling(std::size_t textures) {
        return textures == 0 ? "" : fmt::format(", {} scaled down", counted(textures, "texture"));
    }

    std::string place_props(const MapContext& context, const archive::FileSource* pakfile) {
        const auto& library = context.materials;
        const auto scaled_before = library.statistics().textures_scaled_down;
        props_ = import_props(context, pakfile);
        auto& counts = result_.counts["props"] = std::move(props_.counts);
        return fmt::format("{} placed ({} static, {} entity), {}, {} missing, {} failed, {} left out{}",
                           counts["placed"], counts["static"], counts["entity"],
                           counted(counts["uniqueModels"], "unique model"), counts["missing"], counts["failed"],
                           counts["leftOut"],
                           describe_scaling(library.statistics().textures_scaled_down - scaled_before));
    }

    std::string import_light() {
        auto lightmap = import_lightmap(surfaces_, faces_, entities_, brightness_, progress_);
        if (!lightmap) return "no baked light, so the map is full-bright";
        const auto size = lightmap->light.atlas.size;
        auto& counts = result_.counts["lightmap"] = {{"width", size.width},
                                                     {"height", size.height},
                                                     {"charts", lightmap->charts},
                                                     {"switchableLayers", lightmap->light.layers.size()},
                                                     {"chartsWithExtraStyles", lightmap->charts_with_extra_styles},
                                                     {"extraBlocks", 0},
                                                     {"darkBlocks", 0},
                                                     {"darkStyles", 0}};
        for (const auto& [style, faces] : lightmap->faces_by_style) {
            result_.counts["facesByLightStyle"][std::to_string(style)] = faces;
            if (style != 0) counts[brightness_[style] > 0 ? "extraBlocks" : "darkBlocks"] += faces;
            if (brightness_[style] == 0) ++counts["darkStyles"];
        }
        scene_.lightmap = std::move(lightmap->light);
        return fmt::format("{} of {} light in {} x {}", counted(lightmap->charts, "chart"),
                           surfaces_.is_hdr ? "HDR" : "LDR", size.width, size.height);
    }

    const LocatedMap& located_;
    const protocol::ImportMapOptions& options_;
    Progress& progress_;

    ImportedMap result_;
    scene::Scene& scene_ = result_.scene;

    bsp::Surfaces surfaces_;
    bsp::Tree tree_;
    std::vector<Entity> entities_;
    StyleBrightness brightness_{};
    bsp::DetailProps details_;
    SkyRoom room_;
    std::vector<EntityNode> nodes_;
    std::vector<PlacedFace> faces_;
    std::vector<MaterialSlot> slots_;
    MapProps props_;
};

}  // namespace

ImportedMap import_map(const LocatedMap& located, const protocol::ImportMapOptions& options, Progress& progress) {
    return MapImporter{located, options, progress}.run();
}

}  // namespace dh::source
