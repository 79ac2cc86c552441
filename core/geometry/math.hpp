#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cmath>

namespace dh {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;

/// `vector` at unit length, or `fallback` when it has no direction.
[[nodiscard]] inline Vec3 direction_or(Vec3 vector, Vec3 fallback) {
    const float length = glm::length(vector);
    return length > 1e-12F && std::isfinite(length) ? vector / length : fallback;
}

/// Out of the side from which its corners run counter-clockwise, and twice as long as its area.
[[nodiscard]] inline Vec3 triangle_normal(Vec3 first, Vec3 second, Vec3 third) {
    return glm::cross(second - first, third - first);
}

[[nodiscard]] inline bool is_finite(Vec3 vector) {
    return std::isfinite(glm::dot(vector, vector));
}

}  // namespace dh
