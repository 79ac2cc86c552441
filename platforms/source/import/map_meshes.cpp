#include "platforms/source/import/map_meshes.hpp"

#include "core/base/parallel.hpp"
#include "platforms/source/import/face_mesher.hpp"

namespace dh::source {

namespace {

struct Batch {
    std::string mesh;
    scene::Primitive primitive;
    std::vector<const PlacedFace*> faces;
};

std::vector<Batch> batches_of(const MapContext& context, const std::function<FaceGroup(const PlacedFace&)>& group_of) {
    std::vector<Batch> batches;
    std::map<std::tuple<std::string, scene::MaterialId, std::string>, std::size_t> numbers;
    for (const auto& face : context.faces) {
        const auto material = context.slots[face.tex_info->tex_data].material.value_or(0);
        const auto [mesh, probe] = group_of(face);
        const auto [number, is_new] = numbers.try_emplace({mesh, material, probe}, batches.size());
        if (is_new) batches.push_back({mesh, {.material = material, .reflection_probe = probe}});
        batches[number->second].faces.push_back(&face);
    }
    return batches;
}

}  // namespace

std::map<std::string, scene::MeshId> mesh_faces(const MapContext& context,
                                                const std::function<FaceGroup(const PlacedFace&)>& group_of) {
    auto& scene = context.scene;
    auto& progress = context.progress;
    auto batches = batches_of(context, group_of);
    const auto atlas = scene.lightmap ? std::optional{scene.lightmap->atlas.size} : std::nullopt;
    progress.expect_items(context.faces.size());
    parallel_for(batches.size(), [&](std::size_t number) {
        auto& batch = batches[number];
        const auto& material = scene.materials[batch.primitive.material];
        FaceMesher mesher{context.surfaces, {atlas, material.is_painted(), material.triplanar_scale}, batch.primitive};
        for (const auto* face : batch.faces) {
            progress.warnings().attempt("badGeometry", "faces", [&] {
                mesher.add(*face, context.slots[face->tex_info->tex_data].mapping_size);
            });
            progress.item_done(material.name);
        }
    });

    std::map<std::string, scene::MeshId> meshes;
    for (auto& batch : batches) {
        if (batch.primitive.indices.empty()) continue;
        const auto [entry, is_new] = meshes.try_emplace(batch.mesh, scene.meshes.size());
        if (is_new) scene.meshes.push_back({batch.mesh});
        scene.meshes[entry->second].primitives.push_back(std::move(batch.primitive));
    }
    return meshes;
}

}  // namespace dh::source
