#pragma once

#include <memory>

#include "core/play/journal.hpp"

namespace dh::play {

class World;

/// An input on its way.
struct Signal {
    logic::Input input{};
    logic::Value value;
    /// Who began the chain that led to it, and who sent it. Either may be null.
    Object* activator = nullptr;
    Object* caller = nullptr;

    [[nodiscard]] float number() const { return logic::number_of(value); }
};

enum class Touch : std::uint8_t { begins, lasts, ends };

/// A component at work.
class Behaviour {
public:
    Behaviour(World& its_world, Object& its_object) : world(its_world), self(its_object) {}
    Behaviour(const Behaviour&) = delete;
    Behaviour& operator=(const Behaviour&) = delete;
    virtual ~Behaviour() = default;

    /// Once every object that starts with it is there.
    virtual void start() {}
    /// Says whether it takes such an input, though it may be locked or disabled.
    virtual bool receive(const Signal& /*signal*/) { return false; }
    virtual void wake() {}
    /// As its object is killed.
    virtual void end() {}

    /// For one that senses the player: from how far.
    [[nodiscard]] virtual std::optional<float> reach() const { return std::nullopt; }
    /// On every tick on which the player is in reach, and on the one after.
    virtual void sense(bool /*is_in_reach*/) {}
    /// From a trigger on the same object, for a player whom it lets in.
    virtual void admit(Touch /*touch*/) {}
    /// Whether the player's use stops at it.
    [[nodiscard]] virtual bool is_usable() const { return false; }

protected:
    void fire(logic::Output output, Object* activator, logic::Value value = {});
    /// For an output that comes on every tick, and is only noise without a listener.
    void fire_if_wired(logic::Output output, Object* activator, logic::Value value = {});
    /// In place of any earlier request, and on the next tick at the soonest.
    void wake_in(double seconds);
    void sleep() { alarm_ = 0; }
    [[nodiscard]] bool is_asleep() const { return alarm_ == 0; }
    /// Takes enable, disable and toggle.
    static bool switch_by(const Signal& signal, bool& is_on);
    /// Takes lock and unlock.
    static bool lock_by(const Signal& signal, bool& is_locked);

    World& world;
    Object& self;

private:
    friend class World;
    std::uint64_t alarm_ = 0;
};

/// With a copy of its component, which holds its state from then on.
template <class Component>
class Playing : public Behaviour {
public:
    using Plan = Component;

    Playing(World& its_world, Object& its_object, Component component)
        : Behaviour(its_world, its_object), state(std::move(component)) {}

    Component state;
};

/// That of `Kinds` which plays the component, or null.
template <class... Kinds>
[[nodiscard]] std::unique_ptr<Behaviour> one_of(const logic::Component& component, World& world, Object& object) {
    std::unique_ptr<Behaviour> behaviour;
    const auto try_kind = [&]<class Kind>() {
        if (const auto* plan = std::get_if<typename Kind::Plan>(&component))
            behaviour = std::make_unique<Kind>(world, object, *plan);
    };
    (try_kind.template operator()<Kinds>(), ...);
    return behaviour;
}

/// Each is in the file of its name, and gives null for a component of another's.
using MakeBehaviour = std::unique_ptr<Behaviour>(const logic::Component&, World&, Object&);
MakeBehaviour play_movers, play_buttons, play_paths, play_triggers, play_trigger_effects, play_deciders, play_looks,
    play_screen_effects, play_sounds;

}  // namespace dh::play
