#pragma once

#include <deque>
#include <queue>
#include <stop_token>
#include <unordered_map>

#include "core/play/ambience.hpp"
#include "core/play/event_queue.hpp"
#include "core/play/mixer.hpp"
#include "core/play/player.hpp"

namespace dh::play {

struct Rules {
    std::uint32_t seed = 1;
    int team = 2;
};

/// A level in play. The same level, rules and calls give the same results.
class World {
    logic::Level level_;
    logic::ObjectPlan player_plan_;
    std::deque<Object> objects_;

public:
    World(logic::Level level, Rules rules);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    Journal journal;
    Warnings warnings;
    Dice dice;
    Player player;
    Mixer mixer{*this};
    AmbiencePlayer ambience{*this};
    EventQueue queue{warnings};

    [[nodiscard]] const logic::Level& level() const { return level_; }
    [[nodiscard]] Tick now() const { return now_; }
    /// The player first, and then in the order of their making.
    [[nodiscard]] std::deque<Object>& objects() { return objects_; }

    void advance(Tick ticks, const std::stop_token& stop);
    /// Lets what the host has just done take effect, without any time passing.
    void settle();

    /// Says whether the object takes such an input.
    bool send(Object& target, const Signal& signal);
    void fire(Object& caller, logic::Output output, Object* activator, logic::Value value = {});
    void show(Effect::Kind kind, const Object& object, logic::Value value = {});
    void set_alarm(Behaviour& behaviour, Tick tick);

    /// The living objects that an id or a special target means to `asker`.
    [[nodiscard]] std::vector<Object*> find_all(const std::string& target, Object& asker, Object* activator = nullptr);
    /// The first of them, or null.
    [[nodiscard]] Object* find(const std::string& target, Object& asker, Object* activator = nullptr);
    /// The object that an input's value names, by its id or its name, or null.
    [[nodiscard]] Object* named_by(const Signal& signal, Object& receiver);
    [[nodiscard]] const logic::ObjectPlan* plan_of(const std::string& id) const;

    /// Each stands where `frame` takes its original.
    void spawn(std::span<const logic::Ref> ids, const Transform& frame, bool shares_names);
    /// With all that is under it.
    void kill(Object& object);
    void rename(Object& object, std::string name);

    [[nodiscard]] const std::vector<Object*>& with_volumes() const { return with_volumes_; }
    /// Whether nothing that blocks sight is between two points.
    [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const;

private:
    struct Alarm {
        Tick tick = 0;
        std::uint64_t number = 0;
        Behaviour* behaviour = nullptr;

        bool operator>(const Alarm& other) const { return std::tie(tick, number) > std::tie(other.tick, other.number); }
    };

    Object& add(const logic::ObjectPlan& plan);
    void start(const std::vector<Object*>& made);
    void serve_queue();

    Tick now_ = 0;
    std::uint64_t alarms_set_ = 0;
    std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms_;
    std::unordered_map<std::string, const logic::ObjectPlan*> plans_;
    /// By the id of their plan.
    std::unordered_map<std::string, std::vector<Object*>> living_;
    std::vector<Object*> renamed_;
    std::vector<Object*> with_volumes_;
    std::size_t copies_ = 0;
};

[[nodiscard]] Vec3 vector_of(const logic::Value& value);

/// Takes the inputs that every object has.
bool receive_basic(World& world, Object& object, const Signal& signal);

}  // namespace dh::play
