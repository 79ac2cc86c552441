#include "platforms/source/import/world/level_geometry.hpp"

#include "platforms/source/import/map_meshes.hpp"
#include "platforms/source/import/world/water.hpp"

namespace dh::source {

namespace {

void add_world_water(const MapContext& context, const std::vector<scene::WaterBox>& boxes) {
    for (std::size_t number = 0; const auto& [box, material] : boxes) {
        auto& node = context.add_node(fmt::format("water{}", ++number));
        node.position = box.centre();
        node.water = {{{-box.size() / 2.0F, box.size() / 2.0F}, material}};
    }
}

bool is_in_sky_room(const MapContext& context, const EntityNode& placed) {
    if (placed.model == 0) return false;
    const auto* model = placed.model ? &context.surfaces.models[*placed.model] : nullptr;
    const auto centre = model == nullptr ? Vec3{0} : scene_position((model->lower + model->upper) / 2.0F);
    const bool has_place = model != nullptr || (placed.entity != nullptr && !placed.entity->get("origin").empty());
    return has_place && context.room.holds(source_position(placed.node.transform() * centre));
}

/// The name of the mesh that a face goes into.
std::string part_of(const PlacedFace& face, const MapContext& context, const MapWater& water, Counts& counts) {
    if (face.model != 0) return fmt::format("model_{}", face.model);
    bool in_room = false;
    if (context.room.camera() != nullptr)
        context.progress.warnings().attempt(
            "badGeometry", "faces", [&] { in_room = context.room.holds(context.surfaces.centre_of(*face.face)); });
    if (!in_room) return water.faces.contains(&face) ? "water" : "world";
    ++counts["backdropFaces"];
    return "backdrop_world";
}

void count_meshes(const MapContext& context, Counts& counts) {
    counts["faces"] = context.faces.size();
    counts["facesLeftOut"] = context.surfaces.faces.size() - context.faces.size();
    for (const auto& face : context.faces) counts["displacements"] += face.face->displacement >= 0 ? 1 : 0;
    for (const auto& mesh : context.scene.meshes) {
        for (const auto& primitive : mesh.primitives) {
            counts["triangles"] += primitive.indices.size() / 3;
            counts["blendPrimitives"] += primitive.blend_weights.empty() ? 0 : 1;
        }
    }
}

}  // namespace

std::string import_geometry(const MapContext& context, std::span<EntityNode> nodes, const Cubemaps& cubemaps,
                            Counts& counts, Counts& water_counts) {
    for (const auto* key :
         {"displacements", "brushEntities", "hiddenBrushEntities", "triangles", "blendPrimitives", "backdropFaces"})
        counts[key] = 0;
    MapWater water;
    context.progress.warnings().attempt("lumpUnreadable", "water", [&] { water = find_water(context, water_counts); });

    const auto meshes = mesh_faces(context, [&](const PlacedFace& face) {
        return FaceGroup{part_of(face, context, water, counts), cubemaps.probe_name(face.tex_info->tex_data)};
    });
    const auto mesh_named = [&](const std::string& name) {
        return meshes.contains(name) ? std::optional{meshes.at(name)} : std::nullopt;
    };

    for (auto& placed : nodes) {
        placed.node.in_backdrop = is_in_sky_room(context, placed);
        auto& node = context.scene.nodes.emplace_back(std::move(placed.node));
        if (!placed.model) continue;
        node.mesh = mesh_named(placed.model == 0 ? "world" : fmt::format("model_{}", *placed.model));
        if (placed.model == 0) continue;
        if (node.mesh) ++counts[node.visible ? "brushEntities" : "hiddenBrushEntities"];
        if (node.visible) node.water = water.boxes[*placed.model];
        node.mesh_stands_in = !node.water.empty();
    }
    for (const std::string part : {"backdrop_world", "water"}) {
        if (!meshes.contains(part)) continue;
        auto& node = context.add_node(part);
        node.mesh = mesh_named(part);
        (part == "water" ? node.mesh_stands_in : node.in_backdrop) = true;
    }
    add_world_water(context, water.boxes[0]);
    count_meshes(context, counts);
    return fmt::format("{} from {}, {}, {}", counted(counts["triangles"], "triangle"),
                       counted(context.faces.size(), "face"), counted(counts["displacements"], "displacement"),
                       counted(counts["brushEntities"], "brush entity"));
}

}  // namespace dh::source
