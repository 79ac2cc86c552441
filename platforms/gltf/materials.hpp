#pragma once

#include "core/scene/asset_maker.hpp"
#include "core/scene/scene.hpp"
#include "core/store/spool.hpp"
#include "platforms/gltf/glb_builder.hpp"

namespace dh::gltf {

/// The light that a GLB's 8-bit lightmap shows as white. Source's own LDR lightmaps end about there.
constexpr float lightmap_white = 4;

enum class Lit : bool { by_the_viewer, by_the_lightmap };

/// The materials and textures of one GLB, each added when it is first used. It borrows the builder and the scene.
class MaterialTable {
public:
    MaterialTable(GlbBuilder& glb, const scene::Scene& scene) : glb_(glb), scene_(scene) {}

    [[nodiscard]] std::size_t index_of(scene::MaterialId id, scene::Tint tint = scene::no_tint,
                                       Lit lit = Lit::by_the_viewer);

    /// A material that only shows `picture`, which it borrows.
    [[nodiscard]] std::size_t index_of_unlit(const scene::Texture& picture);

    [[nodiscard]] std::size_t image_count() const { return images_.size(); }
    /// Once every material has been used. `done` hears of each, on any thread.
    void add_images(scene::AssetMaker& maker, store::Spool& spool, const std::stop_token& stop,
                    const std::function<void(std::string_view)>& done);

private:
    [[nodiscard]] std::size_t texture_index(const scene::Texture* texture);
    [[nodiscard]] Json texture_json(scene::TextureId id, const scene::UvTransform& uv);
    [[nodiscard]] Json material_json(const scene::Material& material);
    void draw_as_glass(Json& json, const scene::Material& material);

    GlbBuilder& glb_;
    const scene::Scene& scene_;
    std::map<std::tuple<scene::MaterialId, std::string, Lit>, std::size_t> materials_;
    std::map<Json, std::size_t> samplers_;
    /// By the image's key, and the sampler.
    std::map<std::pair<Hash, std::size_t>, std::size_t> textures_;
    std::map<Hash, std::size_t> image_indices_;
    /// Null stands for the lightmap, here and in `texture_index`.
    std::vector<const scene::Texture*> images_;
};

}  // namespace dh::gltf
