#pragma once

#include <algorithm>
#include <map>

#include "core/logic/components.hpp"

namespace dh::logic {

/// Targets that are only known in play. No id starts with `@`.
constexpr std::string_view activator_target = "@activator";
constexpr std::string_view caller_target = "@caller";
constexpr std::string_view player_target = "@player";
/// Before a name, which may end in a star: whatever has been renamed so.
constexpr std::string_view renamed_target = "@named:";

/// When its object gives the output, each target gets the input.
struct Connection {
    Output output = Output::on_user1;
    /// An id reaches its object and every copy of it.
    std::vector<Ref> targets;
    Input input = Input::use;
    /// Without one it passes on the output's.
    Value value;
    /// It multiplies the output's value.
    std::optional<float> scale;
    float delay = 0;
    /// How often it works. Absent is always.
    std::optional<int> times;
    /// With one it is not there until the input connect names it.
    std::string label;
};

/// All that one object does.
struct Wiring {
    std::vector<Component> components;
    std::vector<Connection> connections;

    /// Null when it has none.
    template <class T>
    [[nodiscard]] T* find() {
        const auto found =
            std::ranges::find_if(components, [](const auto& one) { return std::holds_alternative<T>(one); });
        return found == components.end() ? nullptr : &std::get<T>(*found);
    }
};

/// The least and the most: each play draws one from between them.
using Span = Vec2;

struct Recording {
    /// A WAV, an MP3 or an Ogg.
    std::string file;
    /// In seconds. Without them it plays once.
    std::optional<Span> loop;
};

struct Sound {
    /// Each play takes one. None when they are missing.
    std::vector<Recording> recordings;
    Span volume{1};
    Span pitch{1};
    /// It has faded to nothing at this distance. 0 is everywhere.
    float range = 0;
};

struct AmbienceLayer {
    /// Each play takes one.
    std::vector<SoundName> sounds;
    Span volume{1};
    Span pitch{1};
    /// The time between plays. Without one it loops.
    std::optional<Span> interval;
    /// One of the zone's. Without one it is heard everywhere.
    std::optional<int> position;
    /// Each play is somewhere about the player.
    bool scattered = false;
    /// For one that has a place.
    float range = 0;
};

struct Ambience {
    std::vector<AmbienceLayer> layers;
    /// The number of the room's reverberation in the game that it came from.
    std::optional<int> dsp;
    std::optional<float> dsp_volume;
};

struct Audio {
    std::map<std::string, Sound> sounds;
    std::map<std::string, Ambience> ambiences;
};

}  // namespace dh::logic
