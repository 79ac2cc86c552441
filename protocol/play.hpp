#pragma once

#include <map>

#include "protocol/content.hpp"
#include "protocol/options/play.hpp"

/// What playing a map gives. Times are seconds from its start; `object` is a name, and `id` tells namesakes apart.
namespace dh::protocol {

using Numbers = std::vector<double>;

struct Happening {
    double time = 0;
    std::string object;
    std::string id;
};

constexpr auto fields(Of<Happening> /*tag*/) {
    using S = Happening;
    return std::tuple{Field{&S::time, {"time"}}, Field{&S::object, {"object"}}, Field{&S::id, {"id"}}};
}

struct PlayEvent : Happening {
    std::string output;
    std::shared_ptr<const Json> value;
};

constexpr auto fields(Of<PlayEvent> /*tag*/) {
    return std::tuple_cat(fields(Of<Happening>{}),
                          std::tuple{Field{&PlayEvent::output, {"output"}}, Field{&PlayEvent::value, {"value"}}});
}

enum class SoundAction : std::uint8_t { play, change, stop };

constexpr auto names(Of<SoundAction> /*tag*/) {
    return std::array{"play", "change", "stop"};
}

struct PlaySound : Happening {
    SoundAction action{};
    std::uint64_t voice = 0;
    std::string sound;
    std::optional<std::string> file;
    double volume = 1;
    double pitch = 1;
    double range = 0;
    bool loops = false;
    std::optional<Numbers> loop;
    std::optional<Numbers> position;
    double fade = 0;
};

constexpr auto fields(Of<PlaySound> /*tag*/) {
    using S = PlaySound;
    return std::tuple_cat(
        fields(Of<Happening>{}),
        std::tuple{Field{&S::action, {"action"}},
                   Field{&S::voice, {"voice", "The same from a play to its changes and its stop."}},
                   Field{&S::sound, {"sound", "A key of the map's audio.sounds."}},
                   Field{&S::file, {"file", "A barcode. Absent when the import found none."}},
                   Field{&S::volume, {"volume"}}, Field{&S::pitch, {"pitch", "A factor of its speed."}},
                   Field{&S::range, {"range", "Meters to silence; 0 is everywhere."}}, Field{&S::loops, {"loops"}},
                   Field{&S::loop, {"loop", "Its start and end in seconds, unless it is the whole file."}},
                   Field{&S::position, {"position", "Without one it follows its object."}},
                   Field{&S::fade, {"fade", "Seconds that the action takes."}}});
}

enum class EffectKind : std::uint8_t {
    teleport,
    set_velocity,
    add_velocity,
    damage,
    death,
    broken,
    burst,
    message,
    fade,
    shake,
    stop_shake,
    ambience
};

constexpr auto names(Of<EffectKind> /*tag*/) {
    return std::array{"teleport", "setVelocity", "addVelocity", "damage", "death",     "broken",
                      "burst",    "message",     "fade",        "shake",  "stopShake", "ambience"};
}

struct PlayEffect : Happening {
    EffectKind kind{};
    std::shared_ptr<const Json> value;
};

constexpr auto fields(Of<PlayEffect> /*tag*/) {
    return std::tuple_cat(fields(Of<Happening>{}),
                          std::tuple{Field{&PlayEffect::kind, {"kind"}}, Field{&PlayEffect::value, {"value"}}});
}

struct Pose {
    Numbers position;
    Numbers rotation;
};

constexpr auto fields(Of<Pose> /*tag*/) {
    return std::tuple{Field{&Pose::position, {"position", "In the map's frame."}},
                      Field{&Pose::rotation, {"rotation", "x, y, z and w."}}};
}

struct PlayingClip {
    std::string name;
    double time = 0;
    double rate = 1;
};

constexpr auto fields(Of<PlayingClip> /*tag*/) {
    using S = PlayingClip;
    return std::tuple{Field{&S::name, {"name"}},
                      Field{&S::time, {"time", "Seconds into it by now, which may be past its end."}},
                      Field{&S::rate, {"rate"}}};
}

struct ObjectState : Pose {
    std::string id;
    std::string name;
    std::optional<std::string> copy_of;
    bool alive = true;
    bool visible = true;
    bool collides = true;
    Numbers color;
    double scale = 1;
    int skin = 0;
    std::optional<PlayingClip> clip;
    std::optional<double> brightness;
};

constexpr auto fields(Of<ObjectState> /*tag*/) {
    using S = ObjectState;
    return std::tuple_cat(
        std::tuple{Field{&S::id, {"id"}}, Field{&S::name, {"name"}},
                   Field{&S::copy_of, {"copyOf", "The id of the object that it was spawned from."}}},
        fields(Of<Pose>{}),
        std::tuple{Field{&S::alive, {"alive"}}, Field{&S::visible, {"visible"}}, Field{&S::collides, {"collides"}},
                   Field{&S::color, {"color", "In place of its tint: sRGB and alpha, from 0 to 1."}},
                   Field{&S::scale, {"scale"}}, Field{&S::skin, {"skin"}}, Field{&S::clip, {"clip"}},
                   Field{&S::brightness, {"brightness", "Of a lamp's light style."}}});
}

struct PlayerState {
    Numbers position;
    double yaw = 0;
    double pitch = 0;
    Numbers push;
    double gravity = 1;
    double health = 0;
    std::string name;
    std::optional<std::string> ambience;
};

constexpr auto fields(Of<PlayerState> /*tag*/) {
    using S = PlayerState;
    return std::tuple{Field{&S::position, {"position", "Of their feet, after being carried, pushed or teleported."}},
                      Field{&S::yaw, {"yaw"}},
                      Field{&S::pitch, {"pitch"}},
                      Field{&S::push, {"push", "To add to their velocity for as long as it lasts."}},
                      Field{&S::gravity, {"gravity", "A factor."}},
                      Field{&S::health, {"health"}},
                      Field{&S::name, {"name"}},
                      Field{&S::ambience, {"ambience", "The one that they hear."}}};
}

struct PlayResult {
    std::optional<std::uint64_t> session;
    double time = 0;
    std::vector<PlayEvent> events;
    std::optional<std::map<std::string, Pose>> movers;
    std::vector<ObjectState> objects;
    std::vector<PlaySound> sounds;
    std::vector<PlayEffect> effects;
    PlayerState player;
    std::vector<Warning> warnings;
};

constexpr auto fields(Of<PlayResult> /*tag*/) {
    using S = PlayResult;
    return std::tuple{
        Field{&S::session, {"session"}},
        Field{&S::time, {"time"}},
        Field{&S::events, {"events", "The outputs that were given."}},
        Field{&S::movers,
              {"movers", "After a whole run: all that can move, by name. A namesake's key is <name>@<id>."}},
        Field{&S::objects, {"objects", "Those that differ from the last result, or at first from the map file."}},
        Field{&S::sounds, {"sounds"}},
        Field{&S::effects, {"effects"}},
        Field{&S::player, {"player"}},
        Field{&S::warnings, {"warnings"}}};
}

}  // namespace dh::protocol
