#pragma once

#include "core/scene/model.hpp"
#include "platforms/gltf/glb_builder.hpp"

namespace dh::gltf {

/// One model's clips in one GLB. Their keys are added once, however many skeletons play them. It borrows both.
class ClipWriter {
public:
    ClipWriter(GlbBuilder& glb, const scene::ModelData& data);

    /// An animation of the skeleton whose bones are the nodes from `first_joint` on.
    void add(scene::ClipId id, std::size_t first_joint, Json extras = {});

private:
    struct Channel {
        std::size_t bone;
        bool is_rotation;
    };

    [[nodiscard]] Json samplers_of(const scene::Clip& clip);
    [[nodiscard]] std::size_t times(std::size_t keys, float seconds_apart);
    template <class T>
    [[nodiscard]] std::size_t values(const std::vector<T>& keys, const char* type);

    GlbBuilder& glb_;
    const scene::ModelData& data_;
    /// Those that any clip takes from rest. Every clip sets them all, so that none depends on what played before.
    std::vector<Channel> channels_;
    std::map<scene::ClipId, Json> samplers_;
    std::map<std::pair<std::size_t, float>, std::size_t> times_;
    std::map<std::string, std::size_t> single_keys_;
};

}  // namespace dh::gltf
