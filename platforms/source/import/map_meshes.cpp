#include "platforms/source/import/map_meshes.hpp"

#include "core/base/parallel.hpp"
#include "platforms/source/import/face_mesher.hpp"

namespace dh::source {

namespace {

struct Batch {
    std::size_t model = 0;
    scene::Primitive primitive;
    std::vector<const PlacedFace*> faces;
};

std::vector<Batch> batch_by_model_and_material(std::span<const PlacedFace> faces, std::span<const MaterialSlot> slots) {
    std::vector<Batch> batches;
    std::map<std::pair<std::size_t, scene::MaterialId>, std::size_t> numbers;
    for (const auto& face : faces) {
        const auto material = slots[face.tex_info->tex_data].material.value_or(0);
        const auto [number, is_new] = numbers.try_emplace({face.model, material}, batches.size());
        if (is_new) batches.push_back({face.model, {.material = material}});
        batches[number->second].faces.push_back(&face);
    }
    return batches;
}

}  // namespace

std::map<std::size_t, scene::MeshId> mesh_models(const bsp::Surfaces& surfaces, std::span<const PlacedFace> faces,
                                                 std::span<const MaterialSlot> slots, scene::Scene& scene,
                                                 Progress& progress) {
    auto batches = batch_by_model_and_material(faces, slots);
    const auto atlas = scene.lightmap ? std::optional{scene.lightmap->size} : std::nullopt;
    progress.expect_items(faces.size());
    parallel_for(batches.size(), [&](std::size_t number) {
        auto& batch = batches[number];
        const auto& material = scene.materials[batch.primitive.material];
        FaceMesher mesher{surfaces, {atlas, material.is_painted(), material.triplanar_scale}, batch.primitive};
        for (const auto* face : batch.faces) {
            progress.warnings().attempt("badGeometry", "faces",
                                        [&] { mesher.add(*face, slots[face->tex_info->tex_data].mapping_size); });
            progress.item_done(material.name);
        }
    });

    std::map<std::size_t, scene::MeshId> meshes;
    for (auto& batch : batches) {
        if (batch.primitive.indices.empty()) continue;
        if (meshes.try_emplace(batch.model, scene.meshes.size()).second) {
            scene.meshes.push_back({batch.model == 0 ? "world" : fmt::format("model_{}", batch.model)});
        }
        scene.meshes.back().primitives.push_back(std::move(batch.primitive));
    }
    return meshes;
}

}  // namespace dh::source
