#include "core/base/text.hpp"
#include "core/play/world.hpp"

namespace dh::play {

namespace {

using logic::Input;
using logic::Output;

class Starter final : public Playing<logic::MapStart> {
public:
    using Playing::Playing;

    void start() override { wake_in(state.delay); }

    void wake() override {
        fire(Output::on_map_start, nullptr);
        if (state.once) world.kill(self);
    }
};

class Forwarder final : public Playing<logic::Relay> {
public:
    using Playing::Playing;

    bool receive(const Signal& signal) override {
        if (signal.input == Input::cancel_pending) {
            world.queue.cancel(self);
            busy_until_ = -1;
        } else if (signal.input != Input::trigger) {
            return switch_by(signal, state.enabled);
        } else if (state.enabled && (state.retriggers || world.now() > busy_until_)) {
            busy_until_ = world.now() + longest_delay();
            fire(Output::on_trigger, signal.activator);
            if (state.once) world.kill(self);
        }
        return true;
    }

private:
    [[nodiscard]] Tick longest_delay() const {
        float seconds = 0;
        for (const auto& [connection, times] : self.wires) {
            if (connection->output == Output::on_trigger) seconds = std::max(seconds, connection->delay);
        }
        return ticks_in(seconds);
    }

    Tick busy_until_ = -1;
};

class Ticker final : public Playing<logic::Timer> {
public:
    using Playing::Playing;

    void start() override { restart(); }

    void wake() override {
        if (!state.enabled) return;
        fire(!state.alternates                    ? Output::on_timer
             : std::exchange(is_high_, !is_high_) ? Output::on_timer_high
                                                  : Output::on_timer_low,
             &self);
        restart();
    }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::fire: wake(); break;
            case Input::reset: restart(); break;
            case Input::set_interval:
                if (std::exchange(state.interval, signal.number()) != signal.number()) restart();
                break;
            case Input::set_shortest: state.shortest = signal.number(); break;
            case Input::set_longest: state.longest = signal.number(); break;
            case Input::set_random: state.random = signal.number() != 0; break;
            case Input::add_time: ring_in(seconds_at(due_ - world.now()) + signal.number()); break;
            case Input::subtract_time: ring_in(seconds_at(due_ - world.now()) - signal.number()); break;
            default:
                if (!switch_by(signal, state.enabled)) return false;
                restart();
        }
        return true;
    }

private:
    void restart() {
        ring_in(state.random && state.enabled ? world.dice.within({state.shortest, state.longest}) : state.interval);
    }

    void ring_in(double seconds) {
        due_ = world.now() + ticks_in(seconds);
        state.enabled ? wake_in(seconds) : sleep();
    }

    Tick due_ = 0;
    bool is_high_ = false;
};

class Tally final : public Playing<logic::Counter> {
public:
    using Playing::Playing;

    void start() override { first_ = state.value = limited(state.value); }

    bool receive(const Signal& signal) override {
        const float number = signal.number();
        const auto change_to = [&](float value) {
            if (state.enabled) update(value, signal.activator);
        };
        switch (signal.input) {
            case Input::add: change_to(state.value + number); break;
            case Input::subtract: change_to(state.value - number); break;
            case Input::multiply: change_to(state.value * number); break;
            case Input::divide: change_to(number == 0 ? state.value : state.value / number); break;
            case Input::set_value: change_to(number); break;
            case Input::reset: change_to(first_); break;
            case Input::set_value_quietly: state.value = state.enabled ? limited(number) : state.value; break;
            case Input::set_min:
                state.max = std::max(state.max, state.min = number);
                update(state.value, signal.activator);
                break;
            case Input::set_max:
                state.min = std::min(state.min, state.max = number);
                update(state.value, signal.activator);
                break;
            case Input::get_value: fire(Output::on_get_value, signal.activator, state.value); break;
            case Input::set_compare_to: state.compare_to = number; break;
            case Input::set_and_compare: state.value = limited(number); [[fallthrough]];
            case Input::compare: compare(signal.activator); break;
            default: return switch_by(signal, state.enabled);
        }
        return true;
    }

private:
    [[nodiscard]] bool has_limits() const { return state.min != 0 || state.max != 0; }
    [[nodiscard]] float limited(float value) const {
        return logic::bounded(has_limits() ? std::max(state.min, std::min(value, state.max)) : value);
    }

    void update(float value, Object* activator) {
        state.value = limited(value);
        if (has_limits()) {
            if (!std::exchange(is_at_max_, value >= state.max) && is_at_max_) fire(Output::on_hit_max, activator);
            if (!std::exchange(is_at_min_, value <= state.min) && is_at_min_) fire(Output::on_hit_min, activator);
        }
        fire(Output::on_changed, activator, state.value);
    }

    void compare(Object* activator) {
        if (state.value == state.compare_to) return fire(Output::on_equal, activator, state.value);
        fire(Output::on_not_equal, activator, state.value);
        fire(state.value > state.compare_to ? Output::on_greater : Output::on_less, activator, state.value);
    }

    float first_ = 0;
    bool is_at_min_ = false;
    bool is_at_max_ = false;
};

class Chooser final : public Playing<logic::Random> {
public:
    using Playing::Playing;

    bool receive(const Signal& signal) override {
        if (signal.input == Input::route) {
            route(signal);
        } else if (signal.input == Input::pick) {
            if (const auto cases = wired_cases(); !cases.empty())
                fire(cases[world.dice.below(cases.size())], signal.activator);
        } else if (signal.input == Input::shuffle) {
            deal(signal.activator);
        } else {
            return false;
        }
        return true;
    }

private:
    [[nodiscard]] std::vector<Output> wired_cases() const {
        std::vector<Output> cases;
        for (std::size_t index = 0; index < logic::case_count; ++index) {
            if (const auto output = logic::nth(Output::on_case1, index); self.is_wired(output)) cases.push_back(output);
        }
        return cases;
    }

    void route(const Signal& signal) {
        const auto text = logic::text_of(signal.value);
        for (std::size_t index = 0; index < std::min(state.cases.size(), logic::case_count); ++index) {
            if (!text.empty() && equals_ignoring_case(state.cases[index], text))
                return fire(logic::nth(Output::on_case1, index), signal.activator);
        }
        fire(Output::on_default, signal.activator, signal.value);
    }

    /// Each once before any again, and none twice in a row.
    void deal(Object* activator) {
        if (deck_.empty()) deck_ = wired_cases();
        if (deck_.empty()) return;
        const auto others =
            std::ranges::stable_partition(deck_, [&](Output output) { return output != last_; }).begin() -
            deck_.begin();
        last_ = deck_[world.dice.below(std::max<std::size_t>(others, 1))];
        std::erase(deck_, last_);
        fire(last_, activator);
    }

    std::vector<Output> deck_;
    Output last_ = Output::on_default;
};

class Fork final : public Playing<logic::Branch> {
public:
    using Playing::Playing;

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::set_value:
            case Input::set_and_test: state.value = signal.number() != 0; break;
            case Input::toggle:
            case Input::toggle_and_test: state.value = !state.value; break;
            case Input::test: break;
            default: return false;
        }
        if (signal.input != Input::set_value && signal.input != Input::toggle)
            fire(state.value ? Output::on_true : Output::on_false, signal.activator);
        return true;
    }
};

class Maker final : public Playing<logic::Spawner> {
public:
    using Playing::Playing;

    bool receive(const Signal& signal) override {
        if (signal.input != Input::spawn) return false;
        const auto* origin = world.plan_of(state.origin);
        const auto* place = logic::text_of(signal.value).empty() ? &self : world.named_by(signal, self);
        if (place == nullptr) return true;
        world.spawn(state.objects, place->pose() * (origin == nullptr ? self.plan : *origin).pose.inverse(),
                    state.shares_names);
        fire(Output::on_spawned, &self);
        return true;
    }
};

}  // namespace

std::unique_ptr<Behaviour> play_deciders(const logic::Component& component, World& world, Object& object) {
    return one_of<Starter, Forwarder, Ticker, Tally, Chooser, Fork, Maker>(component, world, object);
}

}  // namespace dh::play
