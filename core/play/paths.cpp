#include "core/play/world.hpp"

namespace dh::play {

namespace {

using logic::Input;
using logic::Output;

/// A path may be a ring of waypoints in one place.
constexpr int max_waypoints_a_tick = 64;

class Stop final : public Playing<logic::Waypoint> {
public:
    using Playing::Playing;

    [[nodiscard]] static Stop* on(const Object* object) {
        return object == nullptr ? nullptr : object->behaviour<Stop>();
    }
    [[nodiscard]] Vec3 place() const { return self.pose().position; }

    /// Null at the path's end.
    [[nodiscard]] Stop* neighbour(bool is_ahead) const {
        const bool branches = state.uses_alternate && !state.alternate.empty() && state.alternate_is_behind != is_ahead;
        return on(world.find(branches ? state.alternate : is_ahead ? state.next : state.previous, self));
    }

    void announce(Output output, Object* traveller) { fire(output, traveller); }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::pass: fire(Output::on_pass, signal.activator); break;
            case Input::teleport: fire(Output::on_teleport, signal.activator); break;
            case Input::set_next: state.next = logic::text_of(signal.value); break;
            case Input::enable_alternate: state.uses_alternate = true; break;
            case Input::disable_alternate: state.uses_alternate = false; break;
            case Input::toggle_alternate: state.uses_alternate = !state.uses_alternate; break;
            default: return switch_by(signal, state.enabled);
        }
        return true;
    }
};

class Train final : public Playing<logic::PathMover> {
public:
    using Playing::Playing;

    void start() override {
        auto* first = Stop::on(world.find(state.waypoint, self));
        if (first == nullptr) return;
        jump_to(*first);
        is_forward_ = state.start_speed >= 0;
        set_speed(std::abs(state.start_speed));
        if (state.pace != logic::Pace::adopted) return pass(*first);
        if (first->state.speed > 0) state.speed = first->state.speed;
        if (speed_ != 0) set_speed(state.speed);
    }

    bool receive(const Signal& signal) override {
        const float throttle = std::min(std::abs(signal.number()), 1.0F);
        switch (signal.input) {
            case Input::start_forward:
            case Input::start_backward: head(signal.input == Input::start_forward); [[fallthrough]];
            case Input::start: set_speed(state.speed); break;
            case Input::stop: set_speed(0); break;
            case Input::use:
            case Input::toggle: set_speed(speed_ == 0 ? state.speed : 0); break;
            case Input::resume: set_speed(speed_ == 0 ? speed_before_ : speed_); break;
            case Input::reverse: head(!is_forward_); break;
            case Input::set_speed: set_speed(std::max(0.0F, std::min(signal.number(), state.speed))); break;
            case Input::set_throttle: set_speed(signal.number() < 0 ? 0 : state.speed * throttle); break;
            case Input::set_signed_throttle:
                head(signal.number() >= 0);
                set_speed(state.speed * throttle);
                break;
            case Input::ease_throttle: ease_to(std::copysign(state.speed * throttle, signal.number())); break;
            case Input::set_forward_factor: forward_factor_ = throttle; break;
            case Input::jump_to_waypoint:
                if (auto* stop = Stop::on(world.named_by(signal, self))) teleport_to(*stop);
                break;
            default: return false;
        }
        return true;
    }

    void wake() override {
        if (last_ == nullptr) return;
        is_waiting_ = false;
        if (eased_) ease();
        if (speed_ == 0 && !eased_) return;
        wake_in(0);
        run(speed_ * (is_forward_ ? forward_factor_ : 1) * tick_seconds);
        fire_if_wired(Output::on_moved, &self);
    }

    void end() override { world.mixer.stop(voice_); }

private:
    [[nodiscard]] Stop* next_stop() const {
        auto* next = last_->neighbour(is_forward_);
        return next != nullptr && next->state.enabled ? next : nullptr;
    }

    void head(bool is_forward) {
        if (is_forward == is_forward_) return;
        // Between two waypoints, the one ahead becomes the one behind.
        if (auto* ahead = last_ == nullptr || Vec3{at_} == last_->place() ? nullptr : last_->neighbour(is_forward_))
            last_ = ahead;
        is_forward_ = is_forward;
    }

    void set_speed(float speed) {
        eased_.reset();
        change_speed(speed);
    }

    void change_speed(float speed) {
        const float before = std::exchange(speed_, speed);
        if (speed == 0 && before != 0) {
            speed_before_ = before;
            is_waiting_ = false;
            world.mixer.stop(voice_);
            world.mixer.play(state.stop_sound, self);
            fire(Output::on_stop, &self);
        } else if (speed != 0 && before == 0) {
            world.mixer.play(state.start_sound, self);
            voice_ = world.mixer.hold(state.moving_sound, self);
            fire(Output::on_start, &self);
        }
        if (!is_waiting_) wake_in(0);
    }

    void ease_to(float velocity) {
        eased_ = velocity;
        wake_in(0);
    }

    /// Through a standstill, where the way changes.
    void ease() {
        const float wanted = eased_.value_or(0);
        if (speed_ == 0 && wanted != 0) head(wanted > 0);
        const float goal = (wanted > 0) == is_forward_ ? std::abs(wanted) : 0;
        const float ramp = (goal > speed_ ? state.acceleration : state.deceleration) * tick_seconds;
        change_speed(ramp <= 0 || std::abs(goal - speed_) <= ramp ? goal : speed_ + std::copysign(ramp, goal - speed_));
        if (speed_ == std::abs(wanted) && goal == speed_) eased_.reset();
    }

    void run(double stride) {
        for (int passed = 0; stride > 0 && passed < max_waypoints_a_tick; ++passed) {
            auto* next = next_stop();
            if (next == nullptr) return set_speed(0);
            const auto way = glm::dvec3{next->place()} - at_;
            const double left = next->state.teleports ? 0 : glm::length(way);
            if (left > stride * (1 + 1e-4)) {
                blend_speed(*next, left);
                advance_to(at_ + way * (stride / left));
                return;
            }
            if (next->state.teleports) {
                teleport_to(*next);
            } else if (!advance_to(next->place())) {
                return;
            }
            stride -= left;
            last_ = next;
            pass(*next);
            if (next->state.stops || next_stop() == nullptr) return set_speed(0);
            is_waiting_ = next->state.wait > 0;
            if (is_waiting_) return wake_in(next->state.wait + tick_seconds);
        }
    }

    void pass(Stop& stop) {
        stop.announce(Output::on_pass, &self);
        if (stop.state.takes_control && state.pace == logic::Pace::own) state.pace = logic::Pace::set;
        if (state.pace == logic::Pace::own || stop.state.speed == 0) return;
        if (state.pace == logic::Pace::adopted) state.speed = std::abs(stop.state.speed);
        set_speed(std::abs(stop.state.speed));
    }

    void blend_speed(const Stop& next, double left) {
        const double whole = glm::distance(next.place(), last_->place());
        if (!state.blends_speed || eased_ || last_->state.speed <= 0 || whole <= 0) return;
        const float to = next.state.speed > 0 ? next.state.speed : last_->state.speed;
        speed_ = glm::mix(to, last_->state.speed, static_cast<float>(std::min(left / whole, 1.0)));
    }

    /// From `from`, to the point that is `look_ahead` along the path.
    [[nodiscard]] Vec3 heading_at(Vec3 from) const {
        auto point = from;
        Vec3 along{0};
        float left = std::max(state.look_ahead, 0.01F);
        const auto* stop = last_->neighbour(is_forward_);
        for (int passed = 0; stop != nullptr && !stop->state.teleports && left > 0 && passed < max_waypoints_a_tick;
             ++passed) {
            const float step = std::min(left, glm::distance(stop->place(), point));
            along = direction_or(stop->place() - point, along);
            point += along * step;
            left -= step;
            stop = stop->neighbour(is_forward_);
        }
        return (point + along * left - from) * (is_forward_ ? 1.0F : -1.0F);
    }

    [[nodiscard]] Transform motion_at(Vec3 point) const {
        Transform pose{point + self.frame().rotation * state.offset, self.pose().rotation};
        const auto heading = state.turns == logic::Turning::never ? Vec3{0} : heading_at(point);
        if (const float level = std::hypot(heading.x, heading.z); level > 1e-4F) {
            const float pitch = state.turns == logic::Turning::freely ? std::atan2(heading.y, level) : 0;
            pose.rotation =
                glm::angleAxis(std::atan2(-heading.z, heading.x), Vec3{0, 1, 0}) * glm::angleAxis(pitch, Vec3{0, 0, 1});
        }
        auto motion = self.rest().inverse() * pose;
        motion.rotation = unit_rotation(motion.rotation);
        return motion;
    }

    bool advance_to(glm::dvec3 point) {
        if (!world.player.make_way(self, motion_at(point))) {
            world.player.hurt(state.damage, self);
            return false;
        }
        at_ = point;
        return true;
    }

    void jump_to(Stop& stop) {
        last_ = &stop;
        at_ = stop.place();
        self.set_motion(motion_at(at_));
    }

    void teleport_to(Stop& stop) {
        jump_to(stop);
        stop.announce(Output::on_teleport, &self);
    }

    /// The waypoint that it has left.
    Stop* last_ = nullptr;

    /// A slow stride is lost in a float that is far from the origin.
    glm::dvec3 at_{0};
    bool is_forward_ = true;
    bool is_waiting_ = false;
    float speed_ = 0;
    float speed_before_ = 0;
    float forward_factor_ = 1;
    /// The velocity that it is easing to.
    std::optional<float> eased_;
    Voice voice_ = 0;
};

}  // namespace

std::unique_ptr<Behaviour> play_paths(const logic::Component& component, World& world, Object& object) {
    return one_of<Stop, Train>(component, world, object);
}

}  // namespace dh::play
