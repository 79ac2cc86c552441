#include "core/play/ambience.hpp"

#include "core/play/world.hpp"

namespace dh::play {

namespace {

constexpr float crossfade_seconds = 3;
constexpr float scatter_meters = 0.9144F;

}  // namespace

bool AmbiencePlayer::is_audible(const Object& zone) const {
    const auto& state = zone.behaviour<Zone>()->state;
    const auto ears = world_.player.eyes();
    return zone.look.is_alive && state.enabled &&
           (!state.radius || glm::distance(zone.pose().position, ears) < *state.radius) &&
           world_.is_clear(zone.pose().position, ears);
}

void AmbiencePlayer::choose() {
    const auto ears = world_.player.eyes();
    if (considered_from_ == ears) return;
    considered_from_ = ears;
    const auto distance_of = [&](const Object* zone) { return glm::distance(zone->pose().position, ears); };
    std::ranges::stable_sort(zones_, {}, distance_of);
    const auto nearest = std::ranges::find_if(zones_, [&](const Object* zone) { return is_audible(*zone); });
    if (nearest != zones_.end() && *nearest != picked_) hear(**nearest);
}

void AmbiencePlayer::force(Object& zone) {
    std::erase(forced_, &zone);
    forced_.push_back(&zone);
    hear(zone);
}

void AmbiencePlayer::release(Object& zone) {
    std::erase(forced_, &zone);
    forced_.empty() ? reconsider() : hear(*forced_.back());
}

void AmbiencePlayer::hear(Object& zone) {
    picked_ = &zone;
    auto* main = world_.find(zone.behaviour<Zone>()->state.proxy_for, zone);
    if (main == nullptr || main->behaviour<Zone>() == nullptr) main = &zone;
    if (std::exchange(heard_, main) == main) return;
    world_.fire(*main, logic::Output::on_play, main);

    const auto& state = main->behaviour<Zone>()->state;
    const auto& ambiences = world_.level().audio.ambiences;
    if (std::exchange(name_, state.ambience) != state.ambience) world_.show(Effect::Kind::ambience, *main, name_);
    auto before = std::exchange(layers_, {});
    for (const auto& plan :
         ambiences.contains(name_) ? std::span{ambiences.at(name_).layers} : std::span<const logic::AmbienceLayer>{}) {
        Layer layer{&plan};
        if (plan.position && *plan.position >= 0 && *plan.position < std::ssize(state.positions))
            layer.place = world_.find(state.positions[*plan.position], *main);
        if (plan.sounds.empty() || (plan.position && layer.place == nullptr)) continue;
        // A loop that both have plays on.
        const auto same = std::ranges::find_if(before, [&](const Layer& old) {
            return old.voice != 0 && !plan.interval && old.plan->sounds == plan.sounds &&
                   old.plan->pitch == plan.pitch && old.place == layer.place;
        });
        if (same != before.end()) {
            layer.voice = std::exchange(same->voice, 0);
            if (same->plan->volume != plan.volume)
                world_.mixer.change(layer.voice,
                                    {.volume = world_.dice.within(plan.volume), .fade = crossfade_seconds});
        } else if (plan.interval) {
            layer.next = world_.now() + ticks_in(world_.dice.within(*plan.interval) / 2);
        } else {
            sound(layer);
        }
        layers_.push_back(layer);
    }
    for (auto& layer : before) world_.mixer.stop(layer.voice, crossfade_seconds);
}

void AmbiencePlayer::sound(Layer& layer) {
    const auto& plan = *layer.plan;
    auto& dice = world_.dice;
    const auto& name = plan.sounds[dice.below(plan.sounds.size())];
    Voicing voicing{.volume = dice.within(plan.volume), .pitch = dice.within(plan.pitch), .range = 0.0F};
    if (layer.place != nullptr) voicing.position = layer.place->pose().position;
    if (plan.scattered) {
        const float turn = glm::radians(dice.within({0, 360}));
        voicing.position = world_.player.eyes() + scatter_meters * Vec3{std::cos(turn), 0, std::sin(turn)};
    }
    if (voicing.position) voicing.range = plan.range;
    if (plan.interval) {
        world_.mixer.play(name, *heard_, voicing);
        layer.next = world_.now() + std::max(ticks_in(dice.within(*plan.interval)), ticks_per_second / 10);
    } else {
        voicing.loops = true;
        voicing.fade = crossfade_seconds;
        layer.voice = world_.mixer.hold(name, *heard_, voicing);
    }
}

void AmbiencePlayer::update() {
    if (forced_.empty()) choose();
    for (auto& layer : layers_) {
        if (layer.plan->interval && layer.next <= world_.now()) sound(layer);
    }
}

}  // namespace dh::play
