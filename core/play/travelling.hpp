#pragma once

#include "core/play/world.hpp"

namespace dh::play {

/// Something that goes along a `logic::Travel`.
template <class Component>
class Travelling : public Playing<Component> {
public:
    using Playing<Component>::Playing;
    using Playing<Component>::state;

    void start() override { jump_to(state.starts_at); }

    void wake() final {
        if (!is_moving_) return wait_is_over();
        const double span = std::abs(state.distance != 0 ? state.distance : state.angle);
        const double stride = span > 0 ? std::abs(speed_) * static_cast<double>(tick_seconds) / span : 2;
        const bool arrives = std::abs(goal_ - position_) <= stride * (1 + 1e-4);
        const double next = arrives ? goal_ : position_ + std::copysign(stride, goal_ - position_);
        this->wake_in(0);
        if (!this->world.player.make_way(this->self, motion_at(next))) return is_blocked(true);
        position_ = next;
        is_blocked(false);
        moved();
        if (!arrives) return;
        halt();
        this->world.ambience.reconsider();
        arrived();
    }

protected:
    virtual void arrived() = 0;
    /// After `wake_in` while it stands still.
    virtual void wait_is_over() {}
    virtual void moved() {}
    /// On every tick on which it tries to move.
    virtual void is_blocked(bool /*by_the_player*/) {}

    void head_for(double goal, float speed) {
        goal_ = goal;
        speed_ = speed;
        is_moving_ = true;
        this->wake_in(0);
    }

    void jump_to(double position) {
        halt();
        this->self.set_motion(motion_at(goal_ = position_ = position));
    }

    void halt() {
        is_moving_ = false;
        this->sleep();
    }

    [[nodiscard]] double position() const { return position_; }
    [[nodiscard]] double goal() const { return goal_; }
    [[nodiscard]] bool is_moving() const { return is_moving_; }

private:
    [[nodiscard]] Transform motion_at(double position) const {
        const auto share = static_cast<float>(position) - state.placed_at;
        const auto axis = direction_or(state.axis, {0, 1, 0});
        return {axis * state.distance * share,
                glm::angleAxis(glm::radians(state.angle * share), direction_or(state.turn_axis.value_or(axis), axis))};
    }

    double position_ = 0;
    double goal_ = 0;
    float speed_ = 0;
    bool is_moving_ = false;
};

/// How near the player must come to something solid to touch it.
constexpr float touching_reach = 0.1F;

}  // namespace dh::play
