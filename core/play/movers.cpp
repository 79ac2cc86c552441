#include "core/play/travelling.hpp"

namespace dh::play {

namespace {

using logic::Handling;
using logic::Input;
using logic::Output;

/// Followers may have followers, and each takes some of the stack.
constexpr int max_leaders = 64;

class Door final : public Travelling<logic::Mover> {
public:
    using Travelling::Travelling;

    [[nodiscard]] bool is_usable() const override { return state.use != Handling::none; }
    [[nodiscard]] std::optional<float> reach() const override {
        return state.touch == Handling::none ? std::nullopt : std::optional{touching_reach};
    }

    void sense(bool is_in_reach) override {
        // Whoever leans on it is answered once.
        if (is_in_reach && !is_moving() && (!is_leant_on_ || (!state.locked && is_closed()))) {
            handle(&world.player.object, state.touch);
            for (auto* other : doors_named(state.chained)) other->handle(&world.player.object, other->state.touch);
        }
        is_leant_on_ = is_in_reach;
    }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::use: take_use(signal.activator); break;
            case Input::open:
            case Input::open_away_from:
                if (state.locked) break;
                activator_ = signal.activator;
                open(signal.input == Input::open ? nullptr : world.named_by(signal, self));
                break;
            case Input::close: close(); break;
            case Input::toggle:
                if (!state.locked && !is_moving()) is_closed() ? open(nullptr) : close();
                break;
            case Input::set_position: set_out(signal.number()); break;
            case Input::jump_to_position:
                world.mixer.stop(voice_);
                jump_to(signal.number());
                break;
            case Input::set_speed:
                state.speed = std::abs(signal.number());
                if (is_moving()) head_for(goal(), state.speed);
                break;
            case Input::set_angle: set_angle(signal.number()); break;
            default: return lock_by(signal, state.locked);
        }
        return true;
    }

    void end() override { world.mixer.stop(voice_); }

private:
    [[nodiscard]] bool is_closed() const { return !is_moving() && position() == 0; }
    [[nodiscard]] bool is_open_or_opening() const { return std::abs(goal()) == 1; }

    std::vector<Door*> doors_named(std::span<const logic::Ref> ids) {
        std::vector<Door*> doors;
        for (const auto& id : ids) {
            const auto* object = world.find(id, self);
            if (auto* door = object == nullptr ? nullptr : object->behaviour<Door>(); door != nullptr && door != this)
                doors.push_back(door);
        }
        return doors;
    }

    void take_use(Object* user) {
        const auto leaders = doors_named({&state.leader, 1});
        auto doors = doors_named(state.chained);
        doors.push_back(leaders.empty() ? this : leaders.front());
        for (auto* door : doors) {
            auto handling = door->state.use;
            if (handling == Handling::none && user != &world.player.object)
                handling = door->state.returns_after ? Handling::opens : Handling::toggles;
            handling == Handling::none ? world.mixer.play(door->state.locked_sound, door->self)
                                       : door->handle(user, handling);
        }
    }

    void handle(Object* user, Handling handling) {
        if (handling == Handling::none || (is_moving() && !state.interruptible)) return;
        if (is_open_or_opening() && handling != Handling::toggles) return;
        if (state.locked) {
            world.mixer.play(state.locked_sound, self);
            return fire(Output::on_locked_use, user);
        }
        activator_ = user;
        is_open_or_opening() ? close() : open(user);
    }

    void open(const Object* away_from, int leaders = 0) {
        if (is_open_or_opening() || leaders > max_leaders) return;
        const bool opens_back = away_from != nullptr && state.front &&
                                glm::dot(self.rest().inverse() * away_from->pose().position, *state.front) > 0;
        world.mixer.play(state.unlocked_sound, self);
        set_out(opens_back ? -1 : 1);
        fire(Output::on_open, &self);
        for (auto* follower : doors_named(state.followers)) follower->open(away_from, leaders + 1);
    }

    void close(int leaders = 0) {
        if (goal() == 0 || leaders > max_leaders) return;
        set_out(0);
        fire(Output::on_close, &self);
        for (auto* follower : doors_named(state.followers)) follower->close(leaders + 1);
    }

    void set_out(double goal) {
        if (!is_moving() && goal == position()) return;
        if (!is_moving())
            voice_ = world.mixer.hold(std::abs(goal) > std::abs(position()) ? state.opening_sound : state.closing_sound,
                                      self);
        head_for(goal, state.speed);
    }

    void set_angle(float degrees) {
        if (std::abs(degrees) < 1e-3F || state.angle == 0) return;
        const bool was_moving = is_moving();
        const auto [from, to] = std::pair{position() * std::abs(state.angle / degrees), goal()};
        state.angle = std::copysign(degrees, state.angle);
        jump_to(from);
        if (was_moving) head_for(to, state.speed);
    }

    void arrived() override {
        world.mixer.stop(voice_);
        world.mixer.play(is_closed() ? state.closed_sound : state.opened_sound, self);
        if (is_closed()) fire(Output::on_closed, activator_);
        if (!is_open_or_opening()) return;
        if (state.returns_after) wake_in(*state.returns_after);
        fire(Output::on_opened, &self);
    }

    void wait_is_over() override { close(); }

    void is_blocked(bool by_the_player) override {
        const bool is_closing = goal() == 0;
        if (std::exchange(was_blocked_, by_the_player) != by_the_player) {
            fire(by_the_player ? (is_closing ? Output::on_blocked_closing : Output::on_blocked_opening)
                               : (is_closing ? Output::on_unblocked_closing : Output::on_unblocked_opening),
                 &world.player.object);
        }
        if (!by_the_player) return;
        world.player.hurt(state.damage, self);
        if (state.yields) is_closing ? open(nullptr) : close();
    }

    Object* activator_ = nullptr;
    Voice voice_ = 0;
    bool is_leant_on_ = false;
    bool was_blocked_ = false;
};

class Rotor final : public Playing<logic::Spinner> {
public:
    using Playing::Playing;

    void start() override {
        is_about_to_start_ = state.starts_after.has_value();
        if (state.starts_after) wake_in(*state.starts_after);
    }

    [[nodiscard]] std::optional<float> reach() const override {
        return state.damage > 0 ? std::optional{touching_reach} : std::nullopt;
    }

    void sense(bool is_in_reach) override {
        if (is_in_reach && world.now() % (ticks_per_second / 10) == 0)
            world.player.hurt(state.damage * std::abs(throttle_) / 10, self);
    }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::open:
            case Input::start: aim_at(direction_); break;
            case Input::start_forward: aim_at(direction_ = 1); break;
            case Input::start_backward: aim_at(direction_ = -1); break;
            case Input::close:
            case Input::stop: aim_at(0); break;
            case Input::use:
            case Input::toggle: aim_at(throttle_ == 0 ? direction_ : 0); break;
            case Input::reverse: aim_at((direction_ = -direction_) * std::abs(throttle_)); break;
            case Input::set_signed_throttle:
                direction_ = signal.number() < 0 ? -1 : 1;
                aim_at(std::clamp(signal.number(), -1.0F, 1.0F));
                break;
            case Input::stop_at_start: stops_at_start_ = throttle_ != 0; break;
            default: return false;
        }
        return true;
    }

    void wake() override {
        if (is_about_to_start_) return aim_at(direction_);
        const bool speeds_up = throttle_ * wanted_ >= 0 && std::abs(wanted_) > std::abs(throttle_);
        const float ramp = speeds_up ? state.acceleration : state.deceleration;
        const float most = ramp > 0 && state.rate != 0 ? ramp * tick_seconds / std::abs(state.rate) : 2;
        throttle_ =
            std::abs(wanted_ - throttle_) <= most ? wanted_ : throttle_ + std::copysign(most, wanted_ - throttle_);
        double next = degrees_ + static_cast<double>(throttle_ * state.rate) / ticks_per_second;
        if (stops_at_start_ && std::floor(next / 360) != 0) {
            next = throttle_ = wanted_ = 0;
            stops_at_start_ = false;
        }
        const auto turn = glm::angleAxis(static_cast<float>(glm::radians(next)), direction_or(state.axis, {0, 1, 0}));
        if (world.player.make_way(self, {.rotation = turn})) degrees_ = next - 360 * std::floor(next / 360);
        throttle_ == 0 && wanted_ == 0 ? world.mixer.stop(voice_) : wake_in(0);
    }

    void end() override { world.mixer.stop(voice_); }

private:
    void aim_at(float throttle) {
        is_about_to_start_ = stops_at_start_ = false;
        wanted_ = throttle;
        if (state.acceleration <= 0 && state.deceleration <= 0) throttle_ = throttle;
        if (throttle != 0 && voice_ == 0) voice_ = world.mixer.hold(state.moving_sound, self);
        wake_in(0);
    }

    float direction_ = 1;
    float throttle_ = 0;
    float wanted_ = 0;
    double degrees_ = 0;
    bool is_about_to_start_ = false;
    bool stops_at_start_ = false;
    Voice voice_ = 0;
};

}  // namespace

std::unique_ptr<Behaviour> play_movers(const logic::Component& component, World& world, Object& object) {
    return one_of<Door, Rotor>(component, world, object);
}

}  // namespace dh::play
