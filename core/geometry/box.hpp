#pragma once

#include <limits>
#include <span>

#include "core/geometry/math.hpp"

namespace dh {

/// Along the axes. It starts empty.
struct Box {
    Vec3 lower{std::numeric_limits<float>::max()};
    Vec3 upper{std::numeric_limits<float>::lowest()};

    [[nodiscard]] static Box around(std::span<const Vec3> points) {
        Box box;
        for (const auto& point : points) box.add({point, point});
        return box;
    }

    void add(const Box& other) { *this = {glm::min(lower, other.lower), glm::max(upper, other.upper)}; }
    [[nodiscard]] Vec3 centre() const { return (lower + upper) / 2.0F; }
    [[nodiscard]] Vec3 size() const { return upper - lower; }
    [[nodiscard]] Box grown(float margin) const { return {lower - margin, upper + margin}; }
    [[nodiscard]] bool touches(const Box& other) const {
        return glm::all(glm::lessThanEqual(lower, other.upper)) && glm::all(glm::lessThanEqual(other.lower, upper));
    }
    [[nodiscard]] bool holds(const Box& other) const {
        return glm::all(glm::lessThanEqual(lower, other.lower)) && glm::all(glm::lessThanEqual(other.upper, upper));
    }
};

}  // namespace dh
