#include "core/play/travelling.hpp"

namespace dh::play {

namespace {

using logic::Input;
using logic::Output;

constexpr Tick locked_answer_pause = ticks_per_second / 2;

class PushButton final : public Travelling<logic::Button> {
public:
    using Travelling::Travelling;

    [[nodiscard]] bool is_usable() const override { return state.by_use; }
    [[nodiscard]] std::optional<float> reach() const override {
        return state.by_touch ? std::optional{touching_reach} : std::nullopt;
    }

    void sense(bool is_in_reach) override {
        if (is_in_reach && !state.locked) handle(&world.player.object);
    }

    bool receive(const Signal& signal) override {
        const bool is_in = goal() == 1;
        switch (signal.input) {
            case Input::use:
                if (state.by_use) state.locked ? refuse(signal.activator) : handle(signal.activator);
                break;
            case Input::damage:
                fire(Output::on_damaged, signal.activator);
                if (state.by_damage && !state.locked) handle(signal.activator);
                break;
            case Input::press: press_if(!is_moving(), signal.activator); break;
            case Input::press_in: press_if(!is_in, signal.activator); break;
            case Input::press_out: press_if(is_in, signal.activator); break;
            default: return lock_by(signal, state.locked);
        }
        return true;
    }

private:
    void handle(Object* user) { press_if(!is_moving() && (goal() == 0 || state.toggles), user); }

    void refuse(Object* user) {
        if (world.now() < quiet_until_) return;
        quiet_until_ = world.now() + locked_answer_pause;
        world.mixer.play(state.locked_sound, self);
        fire(Output::on_locked_use, user);
    }

    void press_if(bool may, Object* user) {
        if (!may) return;
        if (state.locked) return world.mixer.play(state.locked_sound, self);
        activator_ = user;
        world.mixer.play(state.pressed_sound, self);
        if (goal() == 0) world.mixer.play(state.unlocked_sound, self);
        fire(Output::on_pressed, user);
        go_to(1 - goal());
    }

    /// One with no way to go is there before anything that its press sets off can lock it.
    void go_to(double position) {
        if (state.distance != 0 || state.angle != 0) return head_for(position, state.speed);
        jump_to(position);
        arrived();
    }

    void arrived() override {
        // One that was locked on its way in stays there.
        if (goal() == 1 && state.locked) return;
        if (goal() == 1 && state.returns_after && !state.toggles) wake_in(*state.returns_after);
        fire(goal() == 1 ? Output::on_in : Output::on_out, activator_);
    }

    void wait_is_over() override { go_to(0); }

    Object* activator_ = nullptr;
    Tick quiet_until_ = 0;
};

class Wheel final : public Travelling<logic::Dial> {
public:
    using Travelling::Travelling;

    [[nodiscard]] bool is_usable() const override { return state.by_use; }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::use:
                if (state.by_use && is_enabled_)
                    state.locked ? fire(Output::on_locked_use, signal.activator) : hold(signal.activator);
                break;
            case Input::set_position:
                is_returning_ = false;
                head_for(std::clamp(signal.number(), 0.0F, 1.0F), state.speed);
                break;
            case Input::jump_to_position:
                jump_to(std::clamp(signal.number(), 0.0F, 1.0F));
                let_go_in_time();
                break;
            default: return lock_by(signal, state.locked) || switch_by(signal, is_enabled_);
        }
        return true;
    }

    void end() override { world.mixer.stop(voice_); }

private:
    /// Each use holds it for this long.
    static constexpr Tick grip = ticks_per_second / 10;

    void hold(Object* user) {
        if (!std::exchange(held_until_, world.now() + grip)) {
            activator_ = user;
            turns_up_ = position() == 0 || (position() != 1 && (!turns_up_ || state.return_speed > 0));
            is_returning_ = false;
            voice_ = world.mixer.hold(state.moving_sound, self);
            head_for(turns_up_ ? 1 : 0, state.speed);
            fire(Output::on_pressed, user);
        }
    }

    void let_go_in_time() {
        if (!held_until_) return;
        if (world.now() < *held_until_) return wake_in(0);
        held_until_.reset();
        halt();
        world.mixer.stop(voice_);
        fire(Output::on_released, activator_);
        is_returning_ = state.return_speed > 0;
        if (is_returning_) head_for(0, state.return_speed);
    }

    void moved() override {
        fire_if_wired(Output::on_position, &self, static_cast<float>(position()));
        if (position() != goal()) let_go_in_time();
    }

    void arrived() override {
        if (is_returning_) return;
        if (position() == 1 || position() == 0) fire(position() == 1 ? Output::on_opened : Output::on_closed, &self);
        held_until_ ? let_go_in_time() : fire(Output::on_reached, &self);
    }

    void wait_is_over() override { let_go_in_time(); }

    Object* activator_ = nullptr;
    std::optional<Tick> held_until_;
    bool is_enabled_ = true;
    bool turns_up_ = false;
    bool is_returning_ = false;
    Voice voice_ = 0;
};

}  // namespace

std::unique_ptr<Behaviour> play_buttons(const logic::Component& component, World& world, Object& object) {
    return one_of<PushButton, Wheel>(component, world, object);
}

}  // namespace dh::play
