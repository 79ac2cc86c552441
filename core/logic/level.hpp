#pragma once

#include <memory>

#include "core/geometry/box.hpp"
#include "core/geometry/transform.hpp"
#include "core/logic/logic.hpp"

/// As much of a level as it takes to play it.
namespace dh::logic {

/// Convex.
struct Shape {
    std::vector<Vec3> points;
    Box bounds;
};

struct Volume {
    std::shared_ptr<const std::vector<Shape>> shapes;
    /// It stops the player. Otherwise it only senses.
    bool is_solid = true;
    bool blocks_sight = true;
};

struct ObjectPlan {
    std::string id;
    std::string name;
    /// In the level's frame, whatever its parent.
    Transform pose;
    float scale = 1;
    Ref parent;
    /// Only its copies are ever there.
    bool is_template = false;
    bool visible = true;
    bool collides = true;
    Vec4 color{1};
    int skin = 0;
    std::vector<Volume> volumes;
    Wiring wiring;
};

/// Of the player, in degrees. A yaw of 0 faces +X and of 90 faces -Z, and a positive pitch looks up.
struct Facing {
    float yaw = 0;
    float pitch = 0;
};

struct Level {
    std::vector<ObjectPlan> objects;
    Audio audio;
    /// Where the player's feet start.
    Vec3 start{0};
    Facing start_facing;
};

}  // namespace dh::logic
