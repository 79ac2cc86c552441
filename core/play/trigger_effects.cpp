#include "core/play/world.hpp"

namespace dh::play {

namespace {

class Teleporter final : public Playing<logic::Teleport> {
public:
    using Playing::Playing;

    void admit(Touch touch) override {
        // Once a tick, or one that lands the player in itself would move them at every look.
        if (touch == Touch::lasts && std::exchange(used_at_, world.now()) != world.now()) move(world.player.object);
    }

    bool receive(const Signal& signal) override {
        if (signal.input != logic::Input::teleport) return false;
        auto* subject = state.subject.empty() ? signal.activator : world.find(state.subject, self, signal.activator);
        if (subject != nullptr && !subject->has_parent()) move(*subject);
        return true;
    }

private:
    void move(Object& subject) {
        const auto* destination = state.destination.empty() ? &self : world.find(state.destination, self, &subject);
        if (destination == nullptr) return;
        auto to = state.to_start ? subject.plan.pose : destination->pose();
        to.position += state.offset;
        if (const auto* landmark = world.find(state.landmark, self))
            to.position += subject.pose().position - landmark->pose().position;
        if (&subject != &world.player.object)
            return subject.set_pose({to.position, state.keeps_facing ? subject.pose().rotation : to.rotation});
        world.player.teleport(to.position, state.keeps_facing ? std::nullopt : std::optional{to.rotation}, self);
        if (!state.keeps_velocity) world.show(Effect::Kind::set_velocity, self, std::vector{0.0F, 0.0F, 0.0F});
    }

    Tick used_at_ = -1;
};

class Current final : public Playing<logic::Push> {
public:
    using Playing::Playing;

    void admit(Touch touch) override {
        if (touch != Touch::lasts) return;
        const auto velocity = self.pose().rotation * state.velocity;
        if (!state.once) {
            world.player.push += velocity;
            return;
        }
        world.show(Effect::Kind::add_velocity, self, std::vector{velocity.x, velocity.y, velocity.z});
        world.kill(self);
    }

    bool receive(const Signal& signal) override {
        if (signal.input != logic::Input::set_speed) return false;
        state.velocity = direction_ * signal.number();
        return true;
    }

private:
    Vec3 direction_ = direction_or(state.velocity, Vec3{0});
};

class Hazard final : public Playing<logic::Damage> {
public:
    using Playing::Playing;

    void admit(Touch touch) override {
        constexpr Tick memory = 3 * ticks_per_second;
        if (touch != Touch::lasts || world.now() < next_blow_) return;
        if (!state.doubles_up_to || world.now() >= next_blow_ + memory) doubled_.reset();
        const float rate = doubled_.value_or(state.per_second);
        if (state.doubles_up_to) doubled_ = std::min(logic::bounded(2 * rate), *state.doubles_up_to);
        next_blow_ = world.now() + ticks_per_second / 2;
        fire(logic::Output::on_hurt, &world.player.object);
        world.player.hurt(rate / 2, self);
    }

    bool receive(const Signal& signal) override {
        if (signal.input != logic::Input::set_damage) return false;
        state.per_second = signal.number();
        return true;
    }

private:
    Tick next_blow_ = 0;
    std::optional<float> doubled_;
};

}  // namespace

std::unique_ptr<Behaviour> play_trigger_effects(const logic::Component& component, World& world, Object& object) {
    return one_of<Teleporter, Current, Hazard>(component, world, object);
}

}  // namespace dh::play
