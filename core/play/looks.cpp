#include "core/base/text.hpp"
#include "core/play/travelling.hpp"

namespace dh::play {

namespace {

using logic::Input;
using logic::Output;

class Toggle final : public Playing<logic::Switch> {
public:
    using Playing::Playing;

    bool receive(const Signal& signal) override {
        if (!switch_by(signal.input == Input::use ? Signal{Input::toggle} : signal, state.enabled)) return false;
        if (state.draws) self.look.visible = state.enabled;
        if (state.collides) self.look.collides = state.enabled;
        world.ambience.reconsider();
        return true;
    }
};

class Fragile final : public Playing<logic::Breakable> {
public:
    using Playing::Playing;

    [[nodiscard]] std::optional<float> reach() const override {
        return state.by_touch || state.bears_for ? std::optional{touching_reach} : std::nullopt;
    }

    void sense(bool is_in_reach) override {
        constexpr float damage_per_speed = 0.3937F;
        if (!is_in_reach) return;
        if (state.bears_for && is_asleep() && world.player.stands_on(self)) wake_in(*state.bears_for);
        if (state.by_touch && glm::length(world.player.velocity) * damage_per_speed >= state.health) wake();
    }

    void wake() override { shatter(&world.player.object); }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::break_: shatter(signal.activator); break;
            case Input::damage:
                fire(Output::on_damaged, signal.activator);
                if (state.by_damage && state.health > 0) set_health(state.health - signal.number(), signal.activator);
                break;
            case Input::set_health: set_health(signal.number(), signal.activator); break;
            case Input::add_health: set_health(state.health + signal.number(), signal.activator); break;
            case Input::remove_health: set_health(state.health - signal.number(), signal.activator); break;
            default: return false;
        }
        return true;
    }

private:
    void set_health(float health, Object* activator) {
        if (std::exchange(state.health, logic::bounded(health)) == health) return;
        fire(Output::on_health_changed, activator, std::clamp(health / most_health_, 0.0F, 1.0F));
        if (health <= 0) shatter(activator);
    }

    void shatter(Object* activator) {
        fire(Output::on_break, activator);
        world.mixer.play(state.break_sound, self, {.position = self.pose().position});
        world.show(Effect::Kind::broken, self);
        world.kill(self);
    }

    float most_health_ = std::max(state.health, 1.0F);
};

class Puppet final : public Playing<logic::Animator> {
public:
    using Playing::Playing;

    void start() override {
        if (!state.default_animation.empty()) play(state.default_animation);
    }

    bool receive(const Signal& signal) override {
        const auto name = lower(trim(logic::text_of(signal.value)));
        switch (signal.input) {
            case Input::set_animation: play(name); break;
            case Input::continue_animation:
                if (name != playing_.name) play(name);
                break;
            case Input::set_default_animation: state.default_animation = name; break;
            case Input::set_playback_rate: run_from(time_in_clip(), signal.number()); break;
            default: return false;
        }
        return true;
    }

    void wake() override {
        fire(Output::on_animation_done, nullptr);
        start();
    }

private:
    [[nodiscard]] float time_in_clip() const {
        const auto& look = self.look;
        const float time =
            look.clip_time + look.playback_rate * static_cast<float>(seconds_at(world.now() - look.clip_tick));
        return playing_.loops ? logic::bounded(time) : std::max(0.0F, std::min(time, playing_.seconds));
    }

    /// One that the model lacks is named to the host all the same, and never ends.
    void play(const std::string& name) {
        const auto found = std::ranges::find(state.animations, name, &logic::Animation::name);
        playing_ =
            found == state.animations.end() ? logic::Animation{.name = name, .clip = name, .loops = true} : *found;
        self.look.clip = playing_.clip;
        run_from(0, 1);
        fire(Output::on_animation_begun, nullptr);
    }

    void run_from(float time, float rate) {
        self.look.clip_time = time;
        self.look.clip_tick = world.now();
        self.look.playback_rate = rate;
        if (playing_.loops || rate == 0) return sleep();
        wake_in(std::max((rate > 0 ? playing_.seconds - time : time) / std::abs(rate), 0.1F));
    }

    logic::Animation playing_{.loops = true};
};

class Dimmer final : public Playing<logic::Lamp> {
public:
    using Playing::Playing;

    void start() override { wake(); }

    bool receive(const Signal& signal) override {
        is_fading_ = signal.input == Input::fade_to_pattern;
        switch (signal.input) {
            case Input::turn_on:
            case Input::turn_off: state.on = signal.input == Input::turn_on; break;
            case Input::use:
            case Input::toggle: state.on = !state.on; break;
            case Input::set_pattern:
            case Input::fade_to_pattern:
                state.pattern = logic::list_of(signal.value);
                state.on = true;
                break;
            default: return false;
        }
        wake();
        return true;
    }

    void wake() override {
        constexpr float fade_step = 1.0F / 12;
        const auto& pattern = state.pattern;
        const auto frame = is_fading_ ? 0 : static_cast<std::size_t>(world.now() * 10 / ticks_per_second);
        const float wanted = !state.on ? 0 : pattern.empty() ? 1 : pattern[frame % pattern.size()];
        const float before = self.look.brightness.value_or(wanted);
        is_fading_ = is_fading_ && std::abs(wanted - before) > fade_step * 1.001F;
        self.look.brightness = is_fading_ ? before + std::copysign(fade_step, wanted - before) : wanted;
        is_fading_ || (state.on && pattern.size() > 1) ? wake_in(0.1) : sleep();
    }

private:
    bool is_fading_ = false;
};

class Sprayer final : public Playing<logic::Particles> {
public:
    using Playing::Playing;

    void start() override {
        self.look.visible = false;
        set_on(state.starts_on, &self);
    }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::start: set_on(true, signal.activator); break;
            case Input::stop: set_on(false, signal.activator); break;
            case Input::fade_out:
                if (self.look.visible) wake_in(signal.number());
                break;
            case Input::toggle: set_on(!self.look.visible, signal.activator); break;
            case Input::burst:
                burst();
                set_on(false, signal.activator);
                break;
            default:
                if (!switch_by(signal, state.enabled)) return false;
                if (!state.enabled) set_on(false, signal.activator);
        }
        return true;
    }

    void wake() override {
        if (!state.longest_pause) return set_on(false, &self);
        burst();
        wake_in(0.1 + world.dice.within({0, *state.longest_pause}));
    }

private:
    void set_on(bool is_on, Object* activator) {
        if ((is_on && !state.enabled) || std::exchange(self.look.visible, is_on) == is_on) return;
        sleep();
        if (is_on && (state.longest_pause || state.lasts)) wake_in(state.longest_pause ? 0 : state.lasts.value_or(0));
        fire(is_on ? Output::on_start : Output::on_stop, activator);
        if (!is_on && state.once && state.enabled) world.kill(self);
    }

    void burst() {
        world.show(Effect::Kind::burst, self);
        world.mixer.play(state.burst_sound, self);
        fire_if_wired(Output::on_burst, &self);
    }
};

}  // namespace

std::unique_ptr<Behaviour> play_looks(const logic::Component& component, World& world, Object& object) {
    return one_of<Toggle, Fragile, Puppet, Dimmer, Sprayer>(component, world, object);
}

}  // namespace dh::play
