#pragma once

#include "core/play/world.hpp"
#include "tests/support/level.hpp"

namespace dh::test {

using Times = std::vector<double>;

/// Entities that are imported, written as a map file, read back and played. Places are in Source's units and frame.
struct Stage : Level {
    std::unique_ptr<play::World> world;

    /// As an entity lump has them. The keys `lower` and `upper` give one a brush. The player starts far away.
    void start(std::string_view entities, play::Rules rules = {});

    void wait(double seconds) const { world->advance(play::ticks_in(seconds), {}); }
    void move_to(Vec3 feet) const;
    void send(const std::string& name, logic::Input input, logic::Value value = {}) const;
    void use(const std::string& name) const { send(name, logic::Input::use); }

    /// The latest of that name.
    [[nodiscard]] play::Object& object(std::string_view name) const;
    /// Whether a point of an object is now at `place`.
    [[nodiscard]] bool is_at(std::string_view name, Vec3 place, Vec3 own_point = Vec3{0}) const;
    [[nodiscard]] Vec3 player_at() const { return source::source_position(world->player.feet()); }
    [[nodiscard]] Times times_of(std::string_view name, logic::Output output) const;
    /// Each as `<action> <sound>`.
    [[nodiscard]] Strings sounds() const;
    [[nodiscard]] std::vector<logic::Value> effects(play::Effect::Kind kind) const;
};

}  // namespace dh::test
