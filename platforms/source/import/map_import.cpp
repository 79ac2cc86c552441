#include "platforms/source/import/map_import.hpp"

#include "core/archive/zip.hpp"
#include "core/base/parallel.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/formats/bsp_counts.hpp"
#include "platforms/source/import/content_use.hpp"
#include "platforms/source/import/entity_nodes.hpp"
#include "platforms/source/import/guess_game.hpp"
#include "platforms/source/import/lightmap.hpp"
#include "platforms/source/import/map_meshes.hpp"
#include "platforms/source/import/stage_versions.hpp"
#include "platforms/source/import/texture_cap.hpp"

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

        progress_.run_step("entities", [&] { return read_entities(map); });
        MaterialLibrary materials{content.files(), texture_size_cap(options_, scene_.provenance.origin_game), scene_,
                                  progress_};
        progress_.run_step("materials", [&] { return import_materials(content.files(), materials); });
        progress_.run_step("lightmap", [&] { return import_light(); });
        progress_.run_step("geometry", [&] { return import_geometry(); });
        if (!options_.no_props) {
            const PropSources sources{
                map, pakfile ? pakfile->files.get() : nullptr, surfaces_.is_hdr, entities_, nodes_, content.files()};
            progress_.run_step("props", [&] { return place_props(sources, materials); });
        }

        result_.materials = materials.statistics();
        result_.counts["materials"] = {{"used", scene_.materials.size()},
                                       {"missing", result_.materials.missing},
                                       {"textures", scene::texture_count(scene_)}};
        result_.addons = content.addons(progress_.warnings());
        result_.lookups = content.lookups();
        return std::move(result_);
    }

private:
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

    std::string read_entities(const bsp::File& map) {
        Buffer text;
        progress_.warnings().attempt("entitiesUnreadable", "entities", [&] { text = map.read(bsp::Lump::entities); });
        entities_ = parse_entities(chars_of(text), progress_.warnings());
        nodes_ = import_entities(entities_, surfaces_.models.size(), progress_.warnings());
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

    std::string place_props(const PropSources& sources, MaterialLibrary& library) {
        const auto scaled_before = library.statistics().textures_scaled_down;
        auto props = import_props(sources, library, scene_, progress_);
        result_.entity_props = std::move(props.entities);
        auto& counts = result_.counts["props"] = std::move(props.counts);
        return fmt::format("{} placed ({} static, {} entity), {}, {} missing, {} failed, {} left out{}",
                           counts["placed"], counts["static"], counts["entity"],
                           counted(counts["uniqueModels"], "unique model"), counts["missing"], counts["failed"],
                           counts["leftOut"],
                           describe_scaling(library.statistics().textures_scaled_down - scaled_before));
    }

    std::string import_light() {
        auto lightmap = import_lightmap(surfaces_, faces_, starting_brightness(entities_), progress_);
        if (!lightmap) return "no baked light, so the map is full-bright";
        const auto size = lightmap->atlas.size;
        result_.counts["lightmap"] = {{"width", size.width},
                                      {"height", size.height},
                                      {"charts", lightmap->charts},
                                      {"chartsWithExtraStyles", lightmap->charts_with_extra_styles}};
        scene_.lightmap = std::move(lightmap->atlas);
        return fmt::format("{} of {} light in {} x {}", counted(lightmap->charts, "chart"),
                           surfaces_.is_hdr ? "HDR" : "LDR", size.width, size.height);
    }

    std::string import_geometry() {
        const auto meshes = mesh_models(surfaces_, faces_, slots_, scene_, progress_);
        auto& counts = result_.counts["geometry"] = {
            {"faces", faces_.size()},   {"facesLeftOut", surfaces_.faces.size() - faces_.size()},
            {"displacements", 0},       {"brushEntities", 0},
            {"hiddenBrushEntities", 0}, {"triangles", 0},
            {"blendPrimitives", 0}};
        for (const auto& face : faces_) counts["displacements"] += face.face->displacement >= 0 ? 1 : 0;
        for (auto& [node, model, entity] : nodes_) {
            if (const auto mesh = model ? meshes.find(*model) : meshes.end(); mesh != meshes.end()) {
                node.mesh = mesh->second;
                if (model != 0) ++counts[node.visible ? "brushEntities" : "hiddenBrushEntities"];
            }
            scene_.nodes.push_back(std::move(node));
        }
        for (const auto& mesh : scene_.meshes) {
            for (const auto& primitive : mesh.primitives) {
                counts["triangles"] += primitive.indices.size() / 3;
                counts["blendPrimitives"] += primitive.blend_weights.empty() ? 0 : 1;
            }
        }
        return fmt::format("{} from {}, {}, {}", counted(counts["triangles"], "triangle"),
                           counted(faces_.size(), "face"), counted(counts["displacements"], "displacement"),
                           counted(counts["brushEntities"], "brush entity"));
    }

    const LocatedMap& located_;

    const protocol::ImportMapOptions& options_;
    Progress& progress_;

    ImportedMap result_;
    scene::Scene& scene_ = result_.scene;

    bsp::Surfaces surfaces_;
    std::vector<Entity> entities_;
    std::vector<EntityNode> nodes_;
    std::vector<PlacedFace> faces_;
    std::vector<MaterialSlot> slots_;
};

}  // namespace

ImportedMap import_map(const LocatedMap& located, const protocol::ImportMapOptions& options, Progress& progress) {
    return MapImporter{located, options, progress}.run();
}

}  // namespace dh::source
