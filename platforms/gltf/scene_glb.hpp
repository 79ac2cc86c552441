#pragma once

#include "platforms/gltf/materials.hpp"

namespace dh::gltf {

/// Every mesh, in the scene's order, and the nodes that draw one. Materials are only names, for a pallet to bind.
[[nodiscard]] archive::Blob geometry_glb(const scene::Scene& scene);

/// A GLB that needs no other file, of a level, a model or a material. Add one of those, then the images, then finish.
/// It borrows all that it is given, and must outlive the bytes that it gives.
class CompleteGlb {
public:
    CompleteGlb(const scene::Scene& scene, store::Cache& cache, Progress& progress);
    CompleteGlb(const CompleteGlb&) = delete;
    CompleteGlb& operator=(const CompleteGlb&) = delete;

    /// A node that starts hidden has no mesh, as glTF cannot hide one. Counts its models as items, and says how many.
    std::size_t add_level();
    /// With its skins as variants.
    void add_model(const scene::Model& model);
    /// On a square of one meter that faces +Z.
    void add_swatch(scene::MaterialId material);

    [[nodiscard]] std::size_t image_count() const { return materials_.image_count(); }
    /// `done` hears of each, on any thread.
    void add_images(scene::AssetMaker& maker, const std::function<void(std::string_view)>& done);
    [[nodiscard]] archive::Blob finish(std::string_view name);

private:
    void add_level_meshes();
    void add_instances(const scene::Model& model, scene::ModelData data, std::span<const std::size_t> nodes);

    const scene::Scene& scene_;
    Progress& progress_;
    store::Spool spool_;
    GlbBuilder glb_;
    MaterialTable materials_;
    std::vector<std::size_t> roots_;
};

}  // namespace dh::gltf
