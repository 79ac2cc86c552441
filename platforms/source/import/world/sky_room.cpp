#include "platforms/source/import/world/sky_room.hpp"

#include <algorithm>

#include "platforms/source/formats/values.hpp"

namespace dh::source {

SkyRoom::SkyRoom(const bsp::Tree& tree, std::span<const Entity> entities) : tree_(&tree) {
    const auto area_of = [&](const Entity& entity) {
        const auto* leaf = tree.leaf_at(to_vector(entity.get("origin")) + Vec3{0, 0, 0.1F});
        return leaf != nullptr && leaf->is_open() ? leaf->area() : 0;
    };
    const auto camera = std::ranges::find(entities, "sky_camera", &Entity::class_name);
    if (camera == entities.end()) return;
    area_ = area_of(*camera);
    const auto spawns_there = [&](const Entity& entity) {
        return entity.class_name().starts_with("info_player_") && area_of(entity) == area_;
    };
    if (area_ == 0 || std::ranges::any_of(entities, spawns_there)) return;
    camera_ = &*camera;
    tree.visit_leaves(0, std::nullopt, [&](const bsp::Leaf& leaf) {
        if (leaf.is_open() && leaf.area() == area_) bounds_.add(leaf.box());
    });
}

bool SkyRoom::holds(const Box& box) const {
    const auto near_it = box.grown(0.5F);
    if (camera_ == nullptr || !bounds_.touches(near_it)) return false;
    bool is_elsewhere = false;
    tree_->visit_leaves(0, near_it, [&](const bsp::Leaf& leaf) {
        is_elsewhere =
            is_elsewhere || (leaf.is_open() && leaf.area() != area_ && leaf.area() != 0 && leaf.box().touches(near_it));
    });
    return !is_elsewhere;
}

}  // namespace dh::source
