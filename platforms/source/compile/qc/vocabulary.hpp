#pragma once

#include <string_view>

#include "platforms/source/compile/description.hpp"

/// The words of a QC that stand for values, for its reader and its writer.
namespace dh::source::compile {

using FlagWord = std::pair<std::string_view, std::uint32_t>;

constexpr auto flag_commands = std::to_array<FlagWord>({
    {"$staticprop", studio::model_flag::static_prop},
    {"$opaque", studio::model_flag::opaque},
    {"$mostlyopaque", studio::model_flag::mostly_opaque},
    {"$ambientboost", studio::model_flag::ambient_boost},
    {"$noforcedfade", studio::model_flag::no_forced_fade},
    {"$forcephonemecrossfade", studio::model_flag::phoneme_crossfade},
    {"$donotcastshadows", studio::model_flag::casts_no_shadow},
    {"$casttextureshadows", studio::model_flag::casts_texture_shadows},
});

constexpr auto content_words = std::to_array<FlagWord>(
    {{"notsolid", 0}, {"grate", 8}, {"solid", 1}, {"monster", 0x2000000}, {"ladder", 0x20000000}});

constexpr auto sequence_words = std::to_array<FlagWord>({{"snap", 2},
                                                         {"delta", studio::motion::delta | studio::motion::after},
                                                         {"predelta", studio::motion::delta},
                                                         {"autoplay", studio::motion::autoplay},
                                                         {"realtime", 0x100},
                                                         {"hidden", 0x400}});

/// Each follows `$`, or `$joint` for one solid.
using SolidSetting = std::pair<std::string_view, float Solid::*>;
constexpr auto solid_settings = std::to_array<SolidSetting>({{"damping", &Solid::damping},
                                                             {"rotdamping", &Solid::turn_damping},
                                                             {"inertia", &Solid::inertia},
                                                             {"massbias", &Solid::mass_bias}});

constexpr std::uint32_t aligned_to_the_world = 0x10000;
/// A QC states a joint's friction as this many times what is stored.
constexpr float friction_factor = 5;

struct JiggleKey {
    std::string_view name;
    /// The first of the record's values that it sets, and how many.
    std::size_t first;
    std::size_t count = 1;
    /// For an angle, the flag that it sets.
    std::uint32_t limit_flag = 0;
};

constexpr auto jiggle_keys = std::to_array<JiggleKey>({
    {"length", 0},
    {"tip_mass", 1},
    {"yaw_stiffness", 2},
    {"yaw_damping", 3},
    {"pitch_stiffness", 4},
    {"pitch_damping", 5},
    {"along_stiffness", 6},
    {"along_damping", 7},
    {"angle_constraint", 8, 1, studio::jiggle_flag::angle_limit},
    {"yaw_constraint", 9, 2, studio::jiggle_flag::yaw_limit},
    {"yaw_friction", 11},
    {"yaw_bounce", 12},
    {"pitch_constraint", 13, 2, studio::jiggle_flag::pitch_limit},
    {"pitch_friction", 15},
    {"pitch_bounce", 16},
    {"base_mass", 17},
    {"stiffness", 18},
    {"damping", 19},
    {"left_constraint", 20, 2},
    {"left_friction", 22},
    {"up_constraint", 23, 2},
    {"up_friction", 25},
    {"forward_constraint", 26, 2},
    {"forward_friction", 28},
});

}  // namespace dh::source::compile
