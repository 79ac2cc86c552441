#include "core/play/world.hpp"

namespace dh::play {

namespace {

class Caption final : public Playing<logic::Message> {
public:
    using Playing::Playing;

    bool receive(const Signal& signal) override {
        using enum logic::Input;
        if (signal.input == set_text) state.text = logic::text_of(signal.value);
        if (signal.input == display || signal.input == use) world.show(Effect::Kind::message, self, state.text);
        return signal.input == set_text || signal.input == display || signal.input == use;
    }
};

class Curtain final : public Playing<logic::ScreenFade> {
public:
    using Playing::Playing;

    bool receive(const Signal& signal) override {
        if (signal.input != logic::Input::start) return false;
        world.show(Effect::Kind::fade, self);
        fire(logic::Output::on_start, signal.activator);
        return true;
    }
};

class Tremor final : public Playing<logic::ScreenShake> {
public:
    using Playing::Playing;

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case logic::Input::start: shake(); break;
            case logic::Input::stop: world.show(Effect::Kind::stop_shake, self); break;
            case logic::Input::set_amplitude: state.amplitude = signal.number(); break;
            case logic::Input::set_frequency: state.frequency = signal.number(); break;
            default: return false;
        }
        return true;
    }

private:
    void shake() {
        const float distance = glm::distance(world.player.feet(), self.pose().position);
        const float share = state.radius ? 1 - distance / *state.radius : 1;
        if (share > 0)
            world.show(Effect::Kind::shake, self, std::vector{state.amplitude * share, state.frequency, state.seconds});
    }
};

}  // namespace

std::unique_ptr<Behaviour> play_screen_effects(const logic::Component& component, World& world, Object& object) {
    return one_of<Caption, Curtain, Tremor>(component, world, object);
}

}  // namespace dh::play
