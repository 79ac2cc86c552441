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

/// The animations that a map's entities name for one another.
class NamedClips {
public:
    explicit NamedClips(std::span<const Entity> entities);

    /// In lower case, with its own `DefaultAnim`.
    [[nodiscard]] std::set<std::string> of(const Entity& prop) const;

private:
    void add_output(const Entity& caller, std::string_view output);
    void add(const Entity& caller, std::string_view target, std::string_view clip);

    /// By a name, a class, or the start of one with its `*`.
    std::map<std::string, std::set<std::string>> by_target_;
    std::map<const Entity*, std::set<std::string>> by_self_;
};

}  // namespace dh::source
