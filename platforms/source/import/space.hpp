#pragma once

#include <array>

#include "core/geometry/box.hpp"
#include "core/geometry/transform.hpp"
#include "platforms/source/formats/units.hpp"

/// From Source's frame (inches, Z up) to the scene's (meters, Y up). It is a turn, never a mirror.
namespace dh::source {

[[nodiscard]] inline Vec3 scene_direction(Vec3 direction) {
    return {direction.x, direction.z, 0 - direction.y};
}

[[nodiscard]] inline Vec3 scene_position(Vec3 position) {
    return scene_direction(position) * meters_per_unit;
}

[[nodiscard]] inline Quat scene_rotation(Quat rotation) {
    return {rotation.w, scene_direction({rotation.x, rotation.y, rotation.z})};
}

/// Of an entity's `angles`: pitch, yaw and roll in degrees.
[[nodiscard]] inline Quat scene_rotation(Vec3 angles) {
    const auto turn = [](float degrees, Vec3 axis) {
        return glm::angleAxis(glm::radians(degrees), scene_direction(axis));
    };
    return turn(angles[1], {0, 0, 1}) * turn(angles[0], {0, 1, 0}) * turn(angles[2], {1, 0, 0});
}

[[nodiscard]] inline Transform scene_transform(const Transform& transform) {
    return {scene_position(transform.position), scene_rotation(transform.rotation)};
}

[[nodiscard]] inline Box scene_box(const Box& box) {
    return Box::around(std::array{scene_position(box.lower), scene_position(box.upper)});
}

/// The way back.
[[nodiscard]] inline Vec3 source_direction(Vec3 direction) {
    return {direction.x, 0 - direction.z, direction.y};
}

[[nodiscard]] inline Vec3 source_position(Vec3 position) {
    return source_direction(position) / meters_per_unit;
}

}  // namespace dh::source
