#include "core/play/world.hpp"

namespace dh::play {

namespace {

using logic::Input;

class Speaker final : public Playing<logic::Emitter> {
public:
    using Playing::Playing;

    void start() override {
        if (state.starts_on) begin({.fade = state.fade_in});
    }

    bool receive(const Signal& signal) override {
        switch (signal.input) {
            case Input::play:
                if (!is_on_) begin({.fade = state.fade_in});
                break;
            case Input::stop:
                if (is_on_) silence(state.fade_out);
                break;
            case Input::toggle: is_on_ ? silence(state.fade_out) : begin({.fade = state.fade_in}); break;
            case Input::fade_in:
                adjust({.volume = state.volume.value_or(1), .fade = std::max(signal.number(), 0.0F)});
                break;
            case Input::fade_out: silence(std::max(signal.number(), 0.0F)); break;
            case Input::set_volume: adjust({.volume = std::clamp(signal.number(), 0.0F, 1.0F)}); break;
            case Input::set_pitch: adjust({.pitch = std::max(signal.number(), 0.0F)}); break;
            default: return false;
        }
        return true;
    }

    void end() override {
        if (is_on_) silence(0);
    }

private:
    void begin(Voicing voicing) {
        world.mixer.stop(voice_);
        const auto* source = world.find(state.source, self);
        if (!voicing.volume) voicing.volume = state.volume;
        if (!voicing.pitch) voicing.pitch = state.pitch;
        voicing.range = state.range;
        voice_ = world.mixer.hold(state.sound, source == nullptr ? self : *source, voicing);
        is_on_ = state.holds;
    }

    /// It starts one that is silent.
    void adjust(const Voicing& voicing) {
        if (voice_ != 0) return world.mixer.change(voice_, voicing);
        if (voicing.volume != 0.0F) begin(voicing);
    }

    void silence(float fade) {
        world.mixer.stop(voice_, fade);
        is_on_ = false;
    }

    Voice voice_ = 0;
    bool is_on_ = false;
};

class Zone final : public AmbiencePlayer::Zone {
public:
    using Playing::Playing;

    void start() override {
        world.ambience.add(self);
        world.ambience.reconsider();
    }

    bool receive(const Signal& signal) override {
        world.ambience.reconsider();
        return switch_by(signal, state.enabled);
    }
};

class ZoneTrigger final : public Playing<logic::AmbienceTrigger> {
public:
    using Playing::Playing;

    void admit(Touch touch) override {
        if (touch == Touch::begins) zone_ = world.find(state.zone, self);
        if (touch == Touch::lasts || zone_ == nullptr || zone_->behaviour<Zone>() == nullptr) return;
        touch == Touch::begins ? world.ambience.force(*zone_) : world.ambience.release(*zone_);
    }

private:
    Object* zone_ = nullptr;
};

}  // namespace

std::unique_ptr<Behaviour> play_sounds(const logic::Component& component, World& world, Object& object) {
    return one_of<Speaker, Zone, ZoneTrigger>(component, world, object);
}

}  // namespace dh::play
