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

namespace dh::source {

namespace {

/// One import. Each step leaves what the next ones need, counts what it did, and returns its summary.
class MapImporter {
public:
    MapImporter(const LocatedMap& located, const FindSuppliers& find_suppliers,
                const protocol::ImportMapOptions& options, Progress& progress)
        : located_(located),
          find_suppliers_(find_suppliers),
          options_(options),
          progress_(progress),
          files_(located.content) {}

    ImportedMap run() && {
        progress_.start_step("openBsp");
        const bsp::File map{located_.file.open(progress_.stop()), progress_.stop()};
        progress_.finish_step(read_lumps(map));
        step("pakfile", [&] { return mount_pakfile(map); });
        step("entities", [&] { return read_entities(map); });
        step("materials", [&] { return import_materials(); });
        step("lightmap", [&] { return import_light(); });
        step("geometry", [&] { return import_geometry(); });
        return std::move(result_);
    }

private:
    void step(std::string_view name, const std::function<std::string()>& work) {
        progress_.start_step(name);
        progress_.finish_step(work());
    }

    std::string read_lumps(const bsp::File& map) {
        scene_.name = store::safe_name(lower(located_.name));
        scene_.provenance = {.pallet = located_.pallet,
                             .importer = "source-map",
                             .importer_version = stage_version::importer,
                             .game = located_.game,
                             .origin_game = located_.origin_game,
                             .source = std::string{protocol::name_of(located_.source)},
                             .origin = {.place = hash_of(bytes_of(located_.place))}};
        in_parallel({
            [&] { surfaces_ = bsp::read_surfaces(map); },
            [&] { scene_.provenance.origin.content = map.bytes().hash(progress_.stop()); },
            [&] { result_.counts["lumps"] = bsp::count_records(map, progress_.warnings()); },
        });
        result_.version = map.version();
        result_.revision = map.revision();
        result_.has_left_4_dead_header = map.has_left_4_dead_header();
        result_.has_hdr_light = surfaces_.is_hdr;
        return fmt::format("version {}, {}, {}", map.version(), counted(surfaces_.faces.size(), "face"),
                           counted(surfaces_.displacements.size(), "displacement"));
    }

    std::string mount_pakfile(const bsp::File& map) {
        auto& count = result_.counts["pakfile"]["files"];
        progress_.warnings().attempt("pakfileUnreadable", "pakfile", [&] {
            if (map.size_of(bsp::Lump::pakfile) == 0) return;
            const auto pakfile = std::make_shared<archive::Zip>(map.open(bsp::Lump::pakfile));
            count = pakfile->entry_count();
            files_ = files_.with_in_front({.name = "pakfile",
                                           .files = pakfile,
                                           .role = archive::LayerRole::map,
                                           .asset_prefix = located_.asset_prefix});
        });
        for (const auto& layer : files_.layers()) {
            result_.searched.push_back(layer.name);
            if (!layer.owner_place.empty()) scene_.provenance.owner_places.emplace(layer.owner, layer.owner_place);
        }
        return counted(count, "packed file");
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

    std::string import_materials() {
        std::set<std::size_t> models;
        for (const auto& node : nodes_) {
            if (node.model) models.insert(*node.model);
        }
        faces_ = place_faces(surfaces_, models, progress_.warnings());
        AddonUse addon_use;
        materials_ = import_map_materials(surfaces_, faces_, addon_use.watch(files_), scene_, progress_);
        result_.addons = addon_use.report(files_, progress_.warnings());
        result_.suppliers = find_suppliers_(missing_paths(progress_.warnings()));
        std::erase_if(faces_,
                      [&](const PlacedFace& face) { return !materials_.slots[face.tex_info->tex_data].material; });

        result_.counts["materials"] = {
            {"used", scene_.materials.size()}, {"missing", materials_.missing}, {"textures", scene_.textures.size()}};
        const auto missing = describe_missing(progress_.warnings(), result_.suppliers, *result_.likely_game);
        return fmt::format("{}, {}; {}", counted(scene_.materials.size(), "material"),
                           counted(scene_.textures.size(), "texture"), missing.value_or("nothing is missing"));
    }

    std::string import_light() {
        auto lightmap = import_lightmap(surfaces_, faces_, starting_brightness(entities_), progress_);
        if (!lightmap) return "no baked light, so the map is full-bright";
        const auto size = lightmap->atlas.size;
        result_.counts["lightmap"] = {{"width", size.width},
                                      {"height", size.height},
                                      {"charts", lightmap->charts},
                                      {"chartsWithExtraStyles", lightmap->charts_with_extra_styles}};
        scene_.lightmap = {std::move(lightmap->atlas), static_cast<float>(options_.luxel_scale)};
        return fmt::format("{} of {} light in {} x {}", counted(lightmap->charts, "chart"),
                           surfaces_.is_hdr ? "HDR" : "LDR", size.width, size.height);
    }

    std::string import_geometry() {
        const auto meshes = mesh_models(surfaces_, faces_, materials_.slots, scene_, progress_);
        auto& counts = result_.counts["geometry"] = {
            {"faces", faces_.size()},   {"facesLeftOut", surfaces_.faces.size() - faces_.size()},
            {"displacements", 0},       {"brushEntities", 0},
            {"hiddenBrushEntities", 0}, {"triangles", 0}};
        for (const auto& face : faces_) counts["displacements"] += face.face->displacement >= 0 ? 1 : 0;
        for (auto& [node, model] : nodes_) {
            if (const auto mesh = model ? meshes.find(*model) : meshes.end(); mesh != meshes.end()) {
                node.mesh = mesh->second;
                if (model != 0) ++counts[node.visible ? "brushEntities" : "hiddenBrushEntities"];
            }
            scene_.nodes.push_back(std::move(node));
        }
        for (const auto& mesh : scene_.meshes) {
            for (const auto& primitive : mesh.primitives) counts["triangles"] += primitive.indices.size() / 3;
        }
        return fmt::format("{} from {}, {}, {}", counted(counts["triangles"], "triangle"),
                           counted(faces_.size(), "face"), counted(counts["displacements"], "displacement"),
                           counted(counts["brushEntities"], "brush entity"));
    }

    const LocatedMap& located_;
    const FindSuppliers& find_suppliers_;
    const protocol::ImportMapOptions& options_;
    Progress& progress_;

    ImportedMap result_;
    scene::Scene& scene_ = result_.scene;
    archive::FileStack files_;
    bsp::Surfaces surfaces_;
    std::vector<Entity> entities_;
    std::vector<EntityNode> nodes_;
    std::vector<PlacedFace> faces_;
    MapMaterials materials_;
};

}  // namespace

ImportedMap import_map(const LocatedMap& located, const FindSuppliers& find_suppliers,
                       const protocol::ImportMapOptions& options, Progress& progress) {
    return MapImporter{located, find_suppliers, options, progress}.run();
}

}  // namespace dh::source
