#include "core/play/world.hpp"

namespace dh::play {

namespace {

using logic::Input;
using logic::Output;

class Sieve final : public Playing<logic::Filter> {
public:
    using Playing::Playing;

    /// Everyone passes a filter that is not there.
    [[nodiscard]] static bool passes(const Object* filter, const Object* candidate) {
        Answers answers;
        return passes(filter, candidate, answers);
    }

    bool receive(const Signal& signal) override {
        if (signal.input != Input::test) return false;
        fire(passes(&self, signal.activator) ? Output::on_pass : Output::on_fail, signal.activator);
        return true;
    }

private:
    /// Filters may name one another many times over, and in a ring.
    using Answers = std::map<const Sieve*, bool>;

    static bool passes(const Object* filter, const Object* candidate, Answers& answers) {
        constexpr std::size_t max_filters_asked = 256;
        const auto* sieve = filter == nullptr ? nullptr : filter->behaviour<Sieve>();
        if (sieve == nullptr || candidate == nullptr) return sieve == nullptr;
        const auto [answer, is_new] = answers.try_emplace(sieve, false);
        if (is_new && answers.size() <= max_filters_asked)
            answer->second = sieve->matches(*candidate, answers) != sieve->state.negated;
        return answer->second;
    }

    bool matches(const Object& candidate, Answers& answers) const {
        using enum logic::FilterTest;
        const bool is_player = &candidate == &world.player.object;
        const auto lets_through = [&](const logic::Ref& id) {
            return passes(world.find(id, self), &candidate, answers);
        };
        switch (state.test) {
            case name:
                return candidate.name.empty() ? state.name.empty() || state.name == "*"
                                              : logic::name_matches(state.name, candidate.name);
            case player: return is_player;
            case team: return (is_player ? world.player.team : 0) == state.team;
            case objects: return std::ranges::contains(state.objects, candidate.plan.id);
            case all: return std::ranges::all_of(state.objects, lets_through);
            case any: break;
        }
        return std::ranges::any_of(state.objects, lets_through);
    }
};

class Volume final : public Playing<logic::Trigger> {
public:
    using Playing::Playing;

    /// A little less than none: to stand against it is not to be in it.
    [[nodiscard]] std::optional<float> reach() const override { return -0.001F; }

    void sense(bool is_in_reach) override {
        const bool has_contact = is_in_reach && state.enabled;
        const bool is_new = std::exchange(has_contact_, has_contact) != has_contact;
        if (!has_contact) return leave();
        if (!lets_in()) return;
        if (is_new) enter();
        tell_effects(Touch::lasts);
        state.look_at.empty() ? repeat() : watch();
    }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::test:
                if (state.enabled) fire(is_occupied_ ? Output::on_touching : Output::on_not_touching, &self);
                break;
            case Input::start_touch:
                if (lets_in()) enter();
                break;
            case Input::end_touch: leave(); break;
            case Input::set_look_time: state.look_seconds = signal.number(); break;
            case Input::set_look_cosine: state.look_cosine = signal.number(); break;
            default: return switch_by(signal, state.enabled);
        }
        return true;
    }

    void wake() override { world.kill(self); }

    void end() override {
        if (is_occupied_) tell_effects(Touch::ends);
    }

private:
    [[nodiscard]] Object* player() const { return &world.player.object; }

    [[nodiscard]] bool lets_in() const {
        return (state.touched_by == logic::Touchers::players || state.touched_by == logic::Touchers::everything) &&
               Sieve::passes(world.find(state.filter, self), player());
    }

    void tell_effects(Touch touch) const {
        for (const auto& behaviour : self.behaviours) behaviour->admit(touch);
    }

    void enter() {
        fire(Output::on_start_touch, player());
        if (std::exchange(is_occupied_, true)) return;
        fire(Output::on_start_touch_all, player());
        entered_ = world.now();
        has_timed_out_ = false;
        tell_effects(Touch::begins);
    }

    void leave() {
        looking_since_.reset();
        if (!std::exchange(is_occupied_, false)) return;
        fire(Output::on_end_touch, player());
        fire(Output::on_end_touch_all, player());
        tell_effects(Touch::ends);
    }

    void go_off(Output output) {
        fire(output, player());
        if (!state.once) return;
        is_spent_ = true;
        wake_in(0.1);
    }

    void repeat() {
        if (is_spent_ || (!state.interval && !state.once) || world.now() < quiet_until_) return;
        quiet_until_ = world.now() + std::max<Tick>(ticks_in(state.interval.value_or(0)), 1);
        go_off(Output::on_trigger);
    }

    void watch() {
        if (is_spent_ || has_timed_out_) return;
        if (entered_ && state.look_timeout > 0 && world.now() - *entered_ >= ticks_in(state.look_timeout)) {
            has_timed_out_ = true;
            return go_off(Output::on_timeout);
        }
        const auto* target = world.find(state.look_at, self);
        const auto& who = world.player;
        const auto ahead = state.looks_by_motion ? direction_or(who.velocity, Vec3{0}) : who.gaze();
        if (target == nullptr ||
            glm::dot(ahead, direction_or(target->pose().position - who.eyes(), ahead)) <= state.look_cosine)
            return looking_since_.reset();
        if (!looking_since_) looking_since_ = world.now();
        if (world.now() - *looking_since_ < ticks_in(state.look_seconds)) return;
        looking_since_.reset();
        entered_.reset();
        go_off(Output::on_trigger);
    }

    bool has_contact_ = false;
    bool is_occupied_ = false;
    bool is_spent_ = false;
    bool has_timed_out_ = false;
    Tick quiet_until_ = 0;
    std::optional<Tick> entered_;
    std::optional<Tick> looking_since_;
};

}  // namespace

std::unique_ptr<Behaviour> play_triggers(const logic::Component& component, World& world, Object& object) {
    return one_of<Sieve, Volume>(component, world, object);
}

}  // namespace dh::play
