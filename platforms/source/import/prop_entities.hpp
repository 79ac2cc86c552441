#pragma once

#include <set>
#include <span>

#include "core/scene/scene.hpp"
#include "platforms/source/formats/entities.hpp"

/// What a map's entities say of the models that they draw.
namespace dh::source {

[[nodiscard]] bool is_prop(const Entity& entity);
[[nodiscard]] bool is_physics_prop(const Entity& entity);

/// Bits of a physics prop's `spawnflags`.
namespace physics_flag {
constexpr int asleep = 1;
constexpr int debris = 4;
constexpr int frozen = 8;
constexpr int no_collisions = 0x200000;
}  // namespace physics_flag

/// From distances in Source's units, as props have them.
[[nodiscard]] std::optional<scene::Fade> fade_between(float start, float end);

struct Looks {
    /// In lower case.
    std::set<std::string> clips;
    std::set<std::size_t> skins;
};

/// The animations and skins that a map's entities name for one another.
class NamedLooks {
public:
    explicit NamedLooks(std::span<const Entity> entities);

    /// With its own `DefaultAnim`.
    [[nodiscard]] Looks of(const Entity& prop) const;

private:
    Looks& asked_of(const Entity& caller, std::string_view target);

    /// By a name, a class, or the start of one with its `*`.
    std::map<std::string, Looks> by_target_;
    std::map<const Entity*, Looks> by_self_;
};

}  // namespace dh::source
