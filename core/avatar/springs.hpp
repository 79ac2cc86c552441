#pragma once

#include "core/avatar/avatar.hpp"

namespace dh::avatar {

constexpr float spring_steps_a_second = 60;
constexpr float earth_gravity = 9.81F;

struct SpringChain {
    NodeId anchor = 0;
    /// Its tip is not used.
    Spring rates;
    /// How much less gravity the anchor feels than the chain's end, from 0 to 1.
    float gravity_falloff = 0;
    /// Where a bone without a child ends, in its own frame. Without it such a bone does not swing.
    Vec3 endpoint{0};
    /// These are left out, with all below them.
    std::vector<NodeId> ignored;
};

/// Gives a spring to the anchor and to each bone below it that has somewhere to aim.
void add_chain(Avatar& avatar, const SpringChain& chain);

/// From the terms of VRChat's PhysBones. `limit` is `angle`, `hinge`, `polar` or anything else for none.
[[nodiscard]] Spring physbone_rates(float pull, float spring, float gravity);
[[nodiscard]] std::optional<SwingLimit> swing_limit(std::string_view kind, float pitch, float yaw);

/// From those of VRM, whose forces move a tip by the same distance however long its bone is.
[[nodiscard]] Spring vrm_spring(float stiffness, float drag, float gravity, Vec3 from, Vec3 tip);

}  // namespace dh::avatar
