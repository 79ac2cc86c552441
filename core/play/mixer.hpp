#pragma once

#include "core/play/journal.hpp"

namespace dh::play {

class World;

struct Voicing {
    /// These three take the place of the sound's own.
    std::optional<float> volume;
    std::optional<float> pitch;
    std::optional<float> range;
    /// It loops though its recording has no loop.
    bool loops = false;
    std::optional<Vec3> position;
    float fade = 0;
};

/// Tells the host what to play.
class Mixer {
public:
    explicit Mixer(World& world) : world_(world) {}

    /// Nothing for an empty name.
    void play(const std::string& sound, const Object& source, const Voicing& voicing = {});
    /// Its volume or its pitch, over its fade.
    void change(Voice voice, const Voicing& voicing);
    /// And clears `voice`.
    void stop(Voice& voice, float fade = 0);
    /// One that a later `change` or `stop` may name.
    [[nodiscard]] Voice hold(const std::string& sound, const Object& source, const Voicing& voicing = {});

private:
    SoundEvent begin(const std::string& sound, const Object& source, const Voicing& voicing);

    World& world_;
    Voice last_voice_ = 0;
    std::map<Voice, SoundEvent> held_;
};

}  // namespace dh::play
