#pragma once

#include "core/play/clock.hpp"

namespace dh::play {

struct Object;

struct Fired {
    Tick tick = 0;
    const Object* object = nullptr;
    logic::Output output{};
    logic::Value value;
};

/// One sound from its start to its stop. 0 is none.
using Voice = std::uint64_t;

struct SoundEvent {
    enum class Action : std::uint8_t { play, change, stop };

    Tick tick = 0;
    Action action = Action::play;
    Voice voice = 0;
    const Object* object = nullptr;
    std::string sound;
    /// Null when it is missing.
    const logic::Recording* recording = nullptr;
    float volume = 1;
    float pitch = 1;
    float range = 0;
    bool loops = false;
    /// Without one it follows its object.
    std::optional<Vec3> position;
    /// Seconds that the start, the change or the stop takes.
    float fade = 0;
};

/// What the host should show, or do to the player.
struct Effect {
    enum class Kind : std::uint8_t {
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

    Tick tick = 0;
    Kind kind{};
    const Object* object = nullptr;
    logic::Value value;
};

/// What has happened since it was last taken.
struct Journal {
    std::vector<Fired> events;
    std::vector<SoundEvent> sounds;
    std::vector<Effect> effects;
    std::size_t left_out = 0;
    std::map<std::pair<const Object*, logic::Output>, std::size_t> repeats;

    /// One that never stops must not crowd the others out.
    void add_event(Fired event) {
        constexpr std::size_t max_repeats = 10'000;
        ++repeats[{event.object, event.output}] <= max_repeats ? add(events, std::move(event)) : void(++left_out);
    }

    template <class Entry>
    void add(std::vector<Entry>& list, Entry entry) {
        constexpr std::size_t max_entries = 100'000;
        list.size() < max_entries ? list.push_back(std::move(entry)) : void(++left_out);
    }
};

}  // namespace dh::play
