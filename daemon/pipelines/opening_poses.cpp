#include "daemon/pipelines/opening_poses.hpp"

#include "core/play/world.hpp"

namespace dh::daemon {

void take_opening_poses(scene::Scene& scene) {
    logic::Level level;
    std::vector<scene::Node*> nodes;
    for (auto& node : scene.nodes) {
        if (node.entity.empty() || (node.instance && node.instance->is_static)) continue;
        nodes.push_back(&node);
        level.objects.push_back(
            {.id = node.id, .pose = node.transform(), .parent = node.parent, .wiring = {node.wiring.components}});
    }
    play::World world{std::move(level), {}};
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        // The world's first object is the player.
        const auto& pose = world.objects()[index + 1].pose();
        if (play::is_same_place(pose, nodes[index]->transform())) continue;
        nodes[index]->position = pose.position;
        nodes[index]->rotation = unit_rotation(pose.rotation);
    }
}

}  // namespace dh::daemon
