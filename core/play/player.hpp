#pragma once

#include "core/play/object.hpp"

namespace dh::play {

/// The one who plays. The host walks them about; the level touches, carries, hurts and teleports them.
class Player {
public:
    static constexpr float full_health = 100;

    Player(World& world, Object& body);

    /// At their feet.
    Object& object;
    logic::Facing facing;
    Vec3 velocity{0};
    /// What the volumes that they are in add to their velocity.
    Vec3 push{0};
    float gravity = 1;
    float health = full_health;
    int team = 0;

    [[nodiscard]] Vec3 feet() const { return object.pose().position; }
    [[nodiscard]] Vec3 eyes() const;
    [[nodiscard]] Vec3 gaze() const;
    [[nodiscard]] bool stands_on(const Object& ground) const;

    void put_at(Vec3 feet);
    void teleport(Vec3 feet, std::optional<Quat> rotation, const Object& by);
    /// Below 0 it heals. At no health they start again.
    void hurt(float damage, const Object& by);
    /// Takes the inputs that only a player has.
    bool receive(const Signal& signal);

    /// From now on, while its object lives.
    void add_sensor(Behaviour& behaviour, const Object& its_object, float reach);
    void touch_sensors();
    /// The nearest that can be used, within arm's length of their eyes and not behind a wall. Null for none.
    [[nodiscard]] Object* object_in_reach() const;

    /// Moves an object, and with it a player who rides it or is in its way. False, with nothing moved, when they
    /// would be pushed into something solid.
    [[nodiscard]] bool make_way(Object& mover, const Transform& motion);

private:
    struct Sensor {
        Behaviour* behaviour = nullptr;
        const Object* object = nullptr;
        float reach = 0;
        bool was_in_reach = false;
    };

    World& world_;
    std::vector<Sensor> sensors_;
};

}  // namespace dh::play
