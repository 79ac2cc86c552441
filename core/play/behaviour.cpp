#include "core/play/behaviour.hpp"

#include "core/play/world.hpp"

namespace dh::play {

void Behaviour::fire(logic::Output output, Object* activator, logic::Value value) {
    world.fire(self, output, activator, std::move(value));
}

void Behaviour::fire_if_wired(logic::Output output, Object* activator, logic::Value value) {
    if (self.is_wired(output)) fire(output, activator, std::move(value));
}

void Behaviour::wake_in(double seconds) {
    world.set_alarm(*this, world.now() + std::max<Tick>(ticks_in(seconds), 1));
}

bool Behaviour::switch_by(const Signal& signal, bool& is_on) {
    using enum logic::Input;
    if (signal.input != enable && signal.input != disable && signal.input != toggle) return false;
    is_on = signal.input == toggle ? !is_on : signal.input == enable;
    return true;
}

bool Behaviour::lock_by(const Signal& signal, bool& is_locked) {
    using enum logic::Input;
    if (signal.input != lock && signal.input != unlock) return false;
    is_locked = signal.input == lock;
    return true;
}

}  // namespace dh::play
