#pragma once

#include <boost/describe.hpp>

#include "core/logic/logic.hpp"

/// What a map file holds of each struct, under the same names in camel case.
namespace dh::logic {

BOOST_DESCRIBE_ENUM(Handling, none, opens, toggles)
BOOST_DESCRIBE_ENUM(Turning, never, level, freely)
BOOST_DESCRIBE_ENUM(Pace, own, set, adopted)
BOOST_DESCRIBE_ENUM(Touchers, players, props, everything, nothing)
BOOST_DESCRIBE_ENUM(FilterTest, name, player, team, objects, all, any)
BOOST_DESCRIBE_ENUM(ParticleKind, sparks, fire)

BOOST_DESCRIBE_STRUCT(Travel, (), (axis, distance, angle, turn_axis, speed, placed_at, starts_at))
BOOST_DESCRIBE_STRUCT(Mover, (Travel),
                      (locked, use, touch, interruptible, returns_after, front, yields, damage, leader, followers,
                       chained, opening_sound, closing_sound, opened_sound, closed_sound, locked_sound, unlocked_sound))
BOOST_DESCRIBE_STRUCT(Spinner, (), (axis, rate, acceleration, deceleration, starts_after, damage, moving_sound))
BOOST_DESCRIBE_STRUCT(PathMover, (),
                      (waypoint, offset, speed, start_speed, acceleration, deceleration, turns, look_ahead, pace,
                       blends_speed, damage, moving_sound, start_sound, stop_sound))
BOOST_DESCRIBE_STRUCT(Waypoint, (),
                      (next, previous, alternate, alternate_is_behind, uses_alternate, enabled, speed, wait, stops,
                       teleports, takes_control))
BOOST_DESCRIBE_STRUCT(Button, (Travel),
                      (locked, by_use, by_touch, by_damage, toggles, returns_after, pressed_sound, locked_sound,
                       unlocked_sound))
BOOST_DESCRIBE_STRUCT(Dial, (Travel), (locked, by_use, return_speed, moving_sound))
BOOST_DESCRIBE_STRUCT(Trigger, (),
                      (enabled, touched_by, filter, interval, once, look_at, look_cosine, look_seconds, look_timeout,
                       looks_by_motion))
BOOST_DESCRIBE_STRUCT(Filter, (), (test, negated, name, team, objects))
BOOST_DESCRIBE_STRUCT(Teleport, (), (destination, subject, landmark, offset, to_start, keeps_facing, keeps_velocity))
BOOST_DESCRIBE_STRUCT(Push, (), (velocity, once))
BOOST_DESCRIBE_STRUCT(Damage, (), (per_second, doubles_up_to))
BOOST_DESCRIBE_STRUCT(Spawner, (), (objects, origin, shares_names))
BOOST_DESCRIBE_STRUCT(MapStart, (), (delay, once))
BOOST_DESCRIBE_STRUCT(Relay, (), (enabled, once, retriggers))
BOOST_DESCRIBE_STRUCT(Timer, (), (enabled, interval, random, shortest, longest, alternates))
BOOST_DESCRIBE_STRUCT(Counter, (), (enabled, value, min, max, compare_to))
BOOST_DESCRIBE_STRUCT(Random, (), (cases))
BOOST_DESCRIBE_STRUCT(Branch, (), (value))
BOOST_DESCRIBE_STRUCT(Emitter, (), (sound, volume, pitch, range, holds, starts_on, source, fade_in, fade_out))
BOOST_DESCRIBE_STRUCT(AmbienceZone, (), (ambience, enabled, radius, positions, proxy_for))
BOOST_DESCRIBE_STRUCT(AmbienceTrigger, (), (zone))
BOOST_DESCRIBE_STRUCT(Switch, (), (collides, draws, enabled))
BOOST_DESCRIBE_STRUCT(Breakable, (), (health, by_damage, by_touch, bears_for, break_sound))
BOOST_DESCRIBE_STRUCT(Animation, (), (name, clip, seconds, loops))
BOOST_DESCRIBE_STRUCT(Animator, (), (animations, default_animation))
BOOST_DESCRIBE_STRUCT(Lamp, (), (style, on, pattern))
BOOST_DESCRIBE_STRUCT(Particles, (), (kind, enabled, starts_on, size, longest_pause, lasts, once, burst_sound))
BOOST_DESCRIBE_STRUCT(Message, (), (text, color, place, fade_in, hold, fade_out))
BOOST_DESCRIBE_STRUCT(ScreenFade, (), (color, alpha, seconds, hold, reveals, stays, multiplies))
BOOST_DESCRIBE_STRUCT(ScreenShake, (), (amplitude, frequency, seconds, radius))
BOOST_DESCRIBE_STRUCT(Connection, (), (output, targets, input, value, scale, delay, times, label))
BOOST_DESCRIBE_STRUCT(Recording, (), (file, loop))
BOOST_DESCRIBE_STRUCT(Sound, (), (recordings, volume, pitch, range))
BOOST_DESCRIBE_STRUCT(AmbienceLayer, (), (sounds, volume, pitch, interval, position, scattered, range))
BOOST_DESCRIBE_STRUCT(Ambience, (), (layers, dsp, dsp_volume))
BOOST_DESCRIBE_STRUCT(Audio, (), (sounds, ambiences))

}  // namespace dh::logic
