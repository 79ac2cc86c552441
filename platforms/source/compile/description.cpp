#include "platforms/source/compile/description.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <utility>

namespace dh::source::compile {

std::vector<Transform> frames_of(std::span<const Bone> bones, std::span<const Transform> pose) {
    std::vector<Transform> frames;
    frames.reserve(bones.size());
    for (const auto& bone : bones) {
        const auto local = pose.empty() ? bone.rest() : pose[frames.size()];
        frames.push_back(bone.parent < 0 ? local : frames[bone.parent] * local);
    }
    return frames;
}

std::vector<std::size_t> moves_of_vertices(const Mesh& mesh) {
    std::vector<std::size_t> moves(mesh.vertices.size());
    for (const auto& flex : mesh.flexes) {
        for (const auto& [vertex, position, normal] : flex.deltas)
            moves[vertex] += boost::hash_value(std::tuple{flex.name, position.x, position.y, position.z});
    }
    return moves;
}

void complete_ik_rules(Animation& animation, std::size_t chains) {
    auto& rules = animation.ik_rules;
    for (std::int32_t chain = 0; (animation.flags & studio::motion::delta) == 0 && std::cmp_less(chain, chains);
         ++chain) {
        if (!std::ranges::contains(rules, chain, &studio::IkRuleRecord::chain))
            rules.push_back({.type = ik_release, .chain = chain, .slot = chain, .range = {0, 0, 1, 1}});
    }
    for (std::int32_t number = 0; auto& rule : rules) rule.number = number++;
}

Vec3 euler_angles(Quat rotation) {
    const auto axes = glm::mat3_cast(glm::dquat{rotation});
    const double level = std::hypot(axes[0].x, axes[0].y);
    const double pitch = std::atan2(-axes[0].z, level);
    if (level < 1e-4) return {0, pitch, std::atan2(-axes[1].x, axes[1].y)};
    return {std::atan2(axes[1].z, axes[2].z), pitch, std::atan2(axes[0].y, axes[0].x)};
}

}  // namespace dh::source::compile
