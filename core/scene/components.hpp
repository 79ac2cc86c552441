#pragma once

#include <memory>

#include "core/geometry/hull.hpp"
#include "core/scene/material.hpp"

/// What a node can be besides something that draws. All is in the node's frame.
namespace dh::scene {

enum class ColliderKind : std::uint8_t { solid, player_clip, ladder, trigger };
[[nodiscard]] inline const char* name_of(ColliderKind kind) {
    return std::array{"solid", "playerClip", "ladder", "trigger"}[static_cast<std::size_t>(kind)];
}

/// Never empty. Nodes that show one model share theirs.
using Hulls = std::shared_ptr<const std::vector<geometry::Hull>>;

/// Null for none.
[[nodiscard]] inline Hulls share(std::vector<geometry::Hull> hulls) {
    return hulls.empty() ? nullptr : std::make_shared<const std::vector<geometry::Hull>>(std::move(hulls));
}

struct Collider {
    ColliderKind kind = ColliderKind::solid;
    Hulls hulls;
    /// As the level starts.
    bool enabled = true;
};

/// It shines along its node's -Z, and lights a surface by its colour times its intensity: for all but a sun, over the
/// square of the distance.
struct Light {
    enum class Kind : std::uint8_t { point, spot, sun };

    Kind kind = Kind::point;
    Vec3 color{1};
    float intensity = 1;
    float range = 0;
    /// Radians from its axis.
    float inner_cone = 0;
    float outer_cone = 0;
    /// False where the level's own light falls off in another way.
    bool is_physical = true;
    /// The lightmap's layer that is switched with it.
    std::optional<int> style;
};

[[nodiscard]] inline const char* name_of(Light::Kind kind) {
    return std::array{"point", "spot", "sun"}[static_cast<std::size_t>(kind)];
}

/// At a player's feet. Degrees: a yaw of 0 faces +X and of 90 faces -Z, and a positive pitch looks up.
struct Spawn {
    float yaw = 0;
    float pitch = 0;
};

/// As an `image::CubeFilter` makes it.
struct ReflectionProbe {
    std::size_t side = 0;
    Asset hdr;
};

struct WaterBox {
    Box box;
    MaterialId material = 0;
};

/// A picture that faces the viewer, in its node's tint.
struct Sprite {
    MaterialId material = 0;
    Vec2 size{1};
    /// Where on it its node is, from its top left.
    Vec2 pivot{0.5F};
    /// It turns about the vertical alone.
    bool is_upright = false;
};

}  // namespace dh::scene
