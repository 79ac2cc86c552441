#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/trigonometric.hpp>

#include "core/geometry/math.hpp"

/// From Source's frame (inches, Z up) to the scene's (meters, Y up). It is a turn, never a mirror.
namespace dh::source {

constexpr float meters_per_unit = 0.0254F;

[[nodiscard]] inline Vec3 scene_direction(Vec3 direction) {
    return {direction.x, direction.z, 0 - direction.y};
}

[[nodiscard]] inline Vec3 scene_position(Vec3 position) {
    return scene_direction(position) * meters_per_unit;
}

/// Of an entity's `angles`: pitch, yaw and roll in degrees.
[[nodiscard]] inline glm::quat scene_rotation(Vec3 angles) {
    const auto turn = [](float degrees, Vec3 axis) {
        return glm::angleAxis(glm::radians(degrees), scene_direction(axis));
    };
    return turn(angles[1], {0, 0, 1}) * turn(angles[0], {0, 1, 0}) * turn(angles[2], {1, 0, 0});
}

}  // namespace dh::source
