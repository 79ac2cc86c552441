#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/geometry/math.hpp"

namespace dh {

using Quat = glm::quat;

constexpr Quat no_rotation{1, 0, 0, 0};

/// `rotation` at unit length, or none when it is no rotation at all.
[[nodiscard]] inline Quat unit_rotation(Quat rotation) {
    const float length = glm::length(rotation);
    return length > 1e-6F && std::isfinite(length) ? rotation / length : no_rotation;
}

/// In the order in which files have it.
[[nodiscard]] inline Vec4 xyzw_of(Quat rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

[[nodiscard]] inline Quat from_xyzw(Vec4 parts) {
    return {parts.w, parts.x, parts.y, parts.z};
}

/// A turn and then a move.
struct Transform {
    Vec3 position{0};
    Quat rotation = no_rotation;

    [[nodiscard]] Vec3 operator*(Vec3 point) const { return rotation * point + position; }
    [[nodiscard]] Transform operator*(const Transform& inner) const {
        return {*this * inner.position, rotation * inner.rotation};
    }
    [[nodiscard]] Transform inverse() const {
        const auto back = glm::conjugate(rotation);
        return {back * -position, back};
    }
};

}  // namespace dh
