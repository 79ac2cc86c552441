#pragma once

#include "platforms/source/formats/bsp_tree.hpp"
#include "platforms/source/formats/entities.hpp"

namespace dh::source {

/// The area of a map that holds its 3D skybox. It borrows the tree and the entities.
class SkyRoom {
public:
    /// Of a map without one.
    SkyRoom() = default;
    SkyRoom(const bsp::Tree& tree, std::span<const Entity> entities);

    /// Null when there is no room.
    [[nodiscard]] const Entity* camera() const { return camera_; }
    /// Whether it is at the room, or buried within its bounds, and reaches no other area. In Source's frame.
    [[nodiscard]] bool holds(const Box& box) const;
    [[nodiscard]] bool holds(Vec3 point) const { return holds(Box{point, point}); }

private:
    const bsp::Tree* tree_ = nullptr;
    const Entity* camera_ = nullptr;
    int area_ = 0;
    Box bounds_;
};

}  // namespace dh::source
