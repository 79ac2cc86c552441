#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// clang-format off
#define DH_LOGIC_INPUTS(X)                                                                                             \
    X(use) X(kill) X(fire_user1) X(fire_user2) X(fire_user3) X(fire_user4) X(set_parent) X(clear_parent) X(rename)     \
    X(connect) X(move_to) X(show) X(hide) X(toggle_visible) X(enable_collision) X(disable_collision) X(set_color)      \
    X(set_red) X(set_green) X(set_blue) X(set_alpha) X(set_scale) X(set_skin) X(set_velocity) X(add_velocity)          \
    X(set_gravity) X(set_health) X(add_health) X(remove_health) X(damage) X(break_) X(enable) X(disable) X(toggle)     \
    X(lock) X(unlock) X(open) X(open_away_from) X(close) X(set_position) X(jump_to_position) X(set_speed)              \
    X(set_angle) X(start) X(stop) X(resume) X(reverse) X(start_forward) X(start_backward) X(stop_at_start)             \
    X(set_throttle) X(set_signed_throttle) X(ease_throttle) X(set_forward_factor) X(jump_to_waypoint) X(pass)          \
    X(enable_alternate) X(disable_alternate) X(toggle_alternate) X(press) X(press_in) X(press_out) X(test)             \
    X(start_touch) X(end_touch) X(teleport) X(set_damage) X(spawn) X(trigger) X(cancel_pending) X(fire) X(reset)       \
    X(set_interval) X(set_shortest) X(set_longest) X(set_random) X(add_time) X(subtract_time) X(add) X(subtract)       \
    X(multiply) X(divide) X(set_value) X(set_value_quietly) X(set_min) X(set_max) X(get_value) X(compare)              \
    X(set_and_compare) X(set_compare_to) X(set_and_test) X(toggle_and_test) X(pick) X(shuffle) X(route) X(play)        \
    X(fade_in) X(fade_out) X(set_volume) X(set_pitch) X(set_animation) X(continue_animation)                           \
    X(set_default_animation) X(set_playback_rate) X(turn_on) X(turn_off) X(set_pattern) X(fade_to_pattern) X(burst)    \
    X(display) X(set_text) X(set_amplitude) X(set_frequency) X(set_next) X(set_look_time) X(set_look_cosine)

#define DH_LOGIC_OUTPUTS(X)                                                                                            \
    X(on_user1) X(on_user2) X(on_user3) X(on_user4) X(on_killed) X(on_shown) X(on_hidden) X(on_open) X(on_opened)      \
    X(on_close) X(on_closed) X(on_locked_use) X(on_blocked_opening) X(on_blocked_closing) X(on_unblocked_opening)      \
    X(on_unblocked_closing) X(on_pressed) X(on_released) X(on_in) X(on_out) X(on_position) X(on_reached) X(on_start)   \
    X(on_stop) X(on_moved) X(on_pass) X(on_teleport) X(on_fail) X(on_start_touch) X(on_end_touch)                      \
    X(on_start_touch_all) X(on_end_touch_all) X(on_trigger) X(on_touching) X(on_not_touching) X(on_timeout)            \
    X(on_hurt) X(on_damaged) X(on_health_changed) X(on_break) X(on_spawned) X(on_map_start) X(on_timer)                \
    X(on_timer_high) X(on_timer_low) X(on_changed) X(on_hit_min) X(on_hit_max) X(on_get_value) X(on_equal)             \
    X(on_not_equal) X(on_less) X(on_greater) X(on_true) X(on_false) X(on_play) X(on_animation_begun)                   \
    X(on_animation_done) X(on_burst) X(on_default) X(on_case1) X(on_case2) X(on_case3) X(on_case4) X(on_case5)         \
    X(on_case6) X(on_case7) X(on_case8) X(on_case9) X(on_case10) X(on_case11) X(on_case12) X(on_case13) X(on_case14)   \
    X(on_case15) X(on_case16)
// clang-format on

/// What objects say to one another. docs/logic.md tells which component takes and gives each.
namespace dh::logic {

#define DH_ENUMERATOR(name) name,
// NOLINTNEXTLINE(readability-identifier-naming): `break` is a keyword.
enum class Input : std::uint8_t { DH_LOGIC_INPUTS(DH_ENUMERATOR) };
enum class Output : std::uint8_t { DH_LOGIC_OUTPUTS(DH_ENUMERATOR) };
#undef DH_ENUMERATOR

constexpr std::size_t case_count = 16;

/// Of a run of signals that are numbered, the one that is `steps` after `first`.
template <class Signal>
[[nodiscard]] constexpr Signal nth(Signal first, std::size_t steps) {
    return static_cast<Signal>(static_cast<std::size_t>(first) + steps);
}

/// `onHitMax` for `on_hit_max`.
[[nodiscard]] std::string camel_case(std::string_view snake_case);
[[nodiscard]] const std::string& name_of(Input input);
[[nodiscard]] const std::string& name_of(Output output);
/// In any letter case.
[[nodiscard]] std::optional<Input> input_named(std::string_view name);
[[nodiscard]] std::optional<Output> output_named(std::string_view name);

/// What a signal carries. A list is a vector, a colour or a pattern.
using Value = std::variant<std::monostate, float, std::string, std::vector<float>>;

/// These take a value of any kind. A number is never beyond `largest_number`.
[[nodiscard]] float number_of(const Value& value);
[[nodiscard]] std::string text_of(const Value& value);
[[nodiscard]] std::vector<float> list_of(const Value& value);

/// Products of a few of these are still floats.
constexpr float largest_number = 1e9F;
[[nodiscard]] float bounded(double number);

/// Whether `name` is `pattern` in any letter case, or starts with what comes before its `*`.
[[nodiscard]] bool name_matches(std::string_view pattern, std::string_view name);

}  // namespace dh::logic
