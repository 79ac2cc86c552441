#include "core/avatar/springs.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace dh::avatar {

namespace {

class ChainBuilder {
public:
    ChainBuilder(Avatar& avatar, const SpringChain& chain) : avatar_(avatar), chain_(chain) {}

    void add() {
        std::vector<std::pair<NodeId, int>> waiting{{chain_.anchor, 1}};
        std::vector<std::pair<NodeId, int>> swinging;
        while (!waiting.empty()) {
            const auto [node, depth] = waiting.back();
            waiting.pop_back();
            const auto tip = tip_of(node);
            if (tip) swinging.emplace_back(node, depth);
            if (tip) avatar_.nodes[node].spring.emplace(chain_.rates).tip = *tip;
            for (const auto child : children_[node]) waiting.emplace_back(child, tip ? depth + 1 : depth);
        }
        int deepest = 1;
        for (const auto& [node, depth] : swinging) deepest = std::max(deepest, depth);
        for (const auto& [node, depth] : swinging) {
            if (auto& spring = avatar_.nodes[node].spring)
                spring->gravity *=
                    1 - chain_.gravity_falloff * (1 - static_cast<float>(depth) / static_cast<float>(deepest));
        }
    }

private:
    /// A twin that an armature link grafted in lies on its parent, and gives no direction.
    [[nodiscard]] std::optional<Vec3> tip_of(NodeId id) const {
        const auto& node = avatar_.nodes[id];
        for (const auto child : children_[id]) {
            const auto place = avatar_.nodes[child].position();
            if (glm::distance(place, node.position()) > 1e-4F * glm::length(place)) return place;
        }
        if (chain_.endpoint == Vec3{0} || !children_[id].empty()) return std::nullopt;
        return node.world * Vec4{chain_.endpoint, 1};
    }

    [[nodiscard]] std::vector<std::vector<NodeId>> wanted_children() const {
        auto lists = avatar_.children();
        for (auto& list : lists)
            std::erase_if(list, [&](NodeId node) { return std::ranges::contains(chain_.ignored, node); });
        return lists;
    }

    Avatar& avatar_;
    const SpringChain& chain_;
    std::vector<std::vector<NodeId>> children_ = wanted_children();
};

}  // namespace

void add_chain(Avatar& avatar, const SpringChain& chain) {
    ChainBuilder{avatar, chain}.add();
}

Spring physbone_rates(float pull, float spring, float gravity) {
    // `spring` is the share of its motion that it keeps, and the rest is given to the pull.
    const float kept = std::clamp(spring, 0.0F, 0.95F);
    const float pulled = (1 - kept) * std::clamp(pull, 0.0F, 0.95F);
    return {pulled, 1 - kept / (1 - pulled), gravity * earth_gravity};
}

std::optional<SwingLimit> swing_limit(std::string_view kind, float pitch, float yaw) {
    if (!is_one_of(kind, {"angle", "hinge", "polar"})) return std::nullopt;
    return SwingLimit{pitch, kind == "angle" ? pitch : kind == "polar" ? yaw : 0};
}

Spring vrm_spring(float stiffness, float drag, float gravity, Vec3 from, Vec3 tip) {
    const float step = std::max(stiffness, 0.0F) / spring_steps_a_second;
    return {.pull = step / (glm::distance(from, tip) + step + 1e-6F),
            .lost = drag,
            .gravity = gravity * spring_steps_a_second,
            .tip = tip};
}

}  // namespace dh::avatar
