#include "core/play/mixer.hpp"

#include "core/play/world.hpp"

namespace dh::play {

SoundEvent Mixer::begin(const std::string& sound, const Object& source, const Voicing& voicing) {
    static const logic::Sound unknown;
    const auto& sounds = world_.level().audio.sounds;
    const auto& plan = sounds.contains(sound) ? sounds.at(sound) : unknown;
    auto& dice = world_.dice;
    const auto* recording = plan.recordings.empty() ? nullptr : &plan.recordings[dice.below(plan.recordings.size())];
    const float volume = dice.within(plan.volume);
    const float pitch = dice.within(plan.pitch);
    SoundEvent event{.tick = world_.now(),
                     .voice = ++last_voice_,
                     .object = &source,
                     .sound = sound,
                     .recording = recording,
                     .volume = voicing.volume.value_or(volume),
                     .pitch = voicing.pitch.value_or(pitch),
                     .range = voicing.range.value_or(plan.range),
                     .loops = voicing.loops || (recording != nullptr && recording->loop),
                     .position = voicing.position,
                     .fade = voicing.fade};
    world_.journal.add(world_.journal.sounds, event);
    return event;
}

void Mixer::play(const std::string& sound, const Object& source, const Voicing& voicing) {
    if (!sound.empty()) begin(sound, source, voicing);
}

Voice Mixer::hold(const std::string& sound, const Object& source, const Voicing& voicing) {
    if (sound.empty()) return 0;
    auto held = begin(sound, source, voicing);
    return held_.emplace(last_voice_, std::move(held)).first->first;
}

void Mixer::change(Voice voice, const Voicing& voicing) {
    const auto held = held_.find(voice);
    if (held == held_.end()) return;
    auto& event = held->second;
    event.tick = world_.now();
    event.action = SoundEvent::Action::change;
    event.volume = voicing.volume.value_or(event.volume);
    event.pitch = voicing.pitch.value_or(event.pitch);
    event.fade = voicing.fade;
    world_.journal.add(world_.journal.sounds, event);
}

void Mixer::stop(Voice& voice, float fade) {
    const auto held = held_.extract(std::exchange(voice, 0));
    if (!held) return;
    auto& event = held.mapped();
    event.tick = world_.now();
    event.action = SoundEvent::Action::stop;
    event.fade = fade;
    world_.journal.add(world_.journal.sounds, std::move(event));
}

}  // namespace dh::play
