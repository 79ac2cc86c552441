#include "platforms/source/import/logic/class_rules.hpp"

namespace dh::source {

namespace {

namespace button_flag {
constexpr int stays_put = 1;
constexpr int toggles = 32;
constexpr int by_touch = 256;
constexpr int by_damage = 512;
constexpr int by_use = 1024;
constexpr int locked = 2048;
}  // namespace button_flag

logic::SoundName button_sound(const Subject& subject, std::string_view key) {
    return subject.is_set(key)
               ? subject.context.sounds.add(fmt::format("Buttons.snd{}", to_int(subject.entity.get(key))))
               : "";
}

void add_button(const Subject& subject, const logic::Travel& travel, bool is_usable) {
    using namespace button_flag;
    const float wait = subject.nonzero("wait", 1);
    subject.need_shape();
    logic::Button button{travel};
    button.locked = subject.has(locked);
    button.by_use = is_usable;
    button.by_touch = subject.has(by_touch);
    button.by_damage = subject.has(by_damage) || subject.is_set("health");
    button.toggles = subject.has(toggles);
    if (wait != -1) button.returns_after = std::max(wait, 0.0F);
    button.pressed_sound = button_sound(subject, "sounds");
    button.locked_sound = button_sound(subject, "locked_sound");
    button.unlocked_sound = button_sound(subject, "unlocked_sound");
    subject.add(button);
}

void build_push_button(Subject& subject) {
    auto travel = sliding_travel(subject, subject.nonzero("lip", 4), 40);
    if (subject.has(button_flag::stays_put) || std::abs(travel.distance) < meters_per_unit) travel.distance = 0;
    add_button(subject, travel, subject.has(button_flag::by_use));
}

void build_lever(Subject& subject) {
    add_button(subject, turning_travel(subject, 40), true);
}

void build_wheel(Subject& subject) {
    using namespace button_flag;
    const float place = std::clamp(subject.number("startposition"), 0.0F, 1.0F);
    logic::Dial dial{{.axis = turning_axis(subject),
                      .angle = subject.number("distance"),
                      .speed = subject.nonzero("speed", 100),
                      .placed_at = place,
                      .starts_at = place}};
    dial.locked = subject.has(locked);
    dial.by_use = subject.has(by_use);
    dial.return_speed = subject.has(toggles) ? 0 : subject.number("returnspeed");
    dial.moving_sound = button_sound(subject, "sounds");
    subject.need_shape();
    subject.add(dial);
}

}  // namespace

ClassRules button_classes() {
    using enum logic::Input;
    using enum logic::Output;
    const std::vector<InputRule> locks{{"Lock", lock}, {"Unlock", unlock}, {"Use", use}};
    const auto inputs = both(locks, {{"Press", press}, {"PressIn", press_in}, {"PressOut", press_out}});
    const std::vector<OutputRule> outputs{{"OnPressed", on_pressed},
                                          {"OnIn", on_in},
                                          {"OnOut", on_out},
                                          {"OnDamaged", on_damaged},
                                          {"OnUseLocked", on_locked_use}};
    return {
        {{"func_button"}, build_push_button, inputs, outputs},
        {{"func_rot_button"}, build_lever, inputs, outputs},
        // The game calls position 0 open.
        {{"momentary_rot_button"},
         build_wheel,
         both(locks, {{"Enable", enable},
                      {"Disable", disable},
                      {"SetPosition", set_position, Reading::number},
                      {"SetPositionImmediately", jump_to_position, Reading::number}}),
         {{"OnPressed", on_pressed},
          {"OnUnpressed", on_released},
          {"OnFullyOpen", on_closed},
          {"OnFullyClosed", on_opened},
          {"Position", on_position},
          {"OnReachedPosition", on_reached},
          {"OnUseLocked", on_locked_use}}},
    };
}

}  // namespace dh::source
