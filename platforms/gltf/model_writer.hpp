#pragma once

#include "core/scene/scene.hpp"
#include "platforms/gltf/clips.hpp"

namespace dh::gltf {

/// One model in one GLB, any number of times. Its vertices are added once for all that stand still, and once for all
/// that move. It borrows the builder and the model.
class ModelWriter {
public:
    /// Gives a primitive the material of its slot, and says whether that takes light.
    using Dress = std::function<bool(Json& primitive, std::size_t slot)>;

    ModelWriter(GlbBuilder& glb, const scene::Model& model, scene::ModelData data);
    ModelWriter(const ModelWriter&) = delete;
    ModelWriter& operator=(const ModelWriter&) = delete;

    /// One mesh of the parts that `instance` draws, in the rest pose, with its light times `light_intensity` as
    /// vertex colours. Nothing when it draws none.
    [[nodiscard]] std::optional<std::size_t> add_still(const scene::Instance& instance, const Dress& dress,
                                                       float light_intensity);
    /// A skeleton with the instance's clips, and its parts. Gives the nodes for the node `id` to hold.
    [[nodiscard]] std::vector<std::size_t> add_moving(const scene::Instance& instance, const Dress& dress,
                                                      const std::string& id);
    /// All of it under one node. Part `n` is mesh `n`; parts that are not the default are nodes in no scene, so that
    /// no viewer draws them all at once.
    [[nodiscard]] std::size_t add_whole(const Dress& dress);

private:
    struct Skeleton {
        std::optional<std::size_t> root;
        std::size_t first_joint = 0;
        std::optional<std::size_t> skin;
    };

    [[nodiscard]] Skeleton add_skeleton(const scene::Clip* pose);
    [[nodiscard]] std::size_t add_part(std::size_t part, const Skeleton& skeleton, const Dress& dress);
    /// Gives the topmost of them.
    [[nodiscard]] std::vector<std::size_t> hang(std::vector<std::size_t> parts, const Skeleton& skeleton);
    [[nodiscard]] Json physics_json(const Skeleton& skeleton);

    GlbBuilder& glb_;
    const scene::Model& model_;
    scene::ModelData data_;
    ClipWriter clips_;
    /// The primitives of each part that has been added.
    std::map<std::size_t, Json> still_;
    std::map<std::size_t, Json> moving_;
    std::optional<scene::ModelData> baked_;
    std::optional<std::size_t> inverse_binds_;
};

/// For a pallet: `add_whole`, with materials that are only the slots' names.
[[nodiscard]] Buffer model_glb(const scene::Model& model, scene::ModelData data);

}  // namespace dh::gltf
