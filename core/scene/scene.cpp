#include "core/scene/scene.hpp"

namespace dh::scene {

std::size_t texture_count(const Scene& scene) {
    std::set<TextureId> used;
    for (auto material : scene.materials) material.for_each_texture([&](TextureId id) { used.insert(id); });
    return used.size();
}

}  // namespace dh::scene
